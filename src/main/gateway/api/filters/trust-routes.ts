import { ApiError } from "../../../../shared/api/errors.ts";
import {
  describeProblem,
  filterEndpoints as endpoints,
  type ProjectFilterFile,
} from "../../../../shared/api/filters.ts";
import { loadBuiltinFilters } from "../../../catalog/builtin-filters.ts";
import { errorsOf } from "../../../catalog/filter-inspection.ts";
import type { FilterFile } from "../../../catalog/filter-loader.ts";
import { projectPlaceAt } from "../../../catalog/filter-places.ts";
import type { Services } from "../../services.ts";
import type { Api } from "../api.ts";

export function serveTrust(
  api: Api,
  { catalogs, events, settings }: Pick<Services, "catalogs" | "events" | "settings">,
): void {
  const { filters: sources, recent } = catalogs;
  const { loader, trust } = sources;

  async function summaryOf(file: FilterFile): Promise<ProjectFilterFile> {
    const { path, project = "", sha256 } = file;
    const filterCount = (await file.inspection).filters.length;
    const changed = trust.hasChanged(file);
    const chosen = trust.stateOf(file, settings.compression.rtkConfig);
    const state = !filterCount && (chosen === "trusted" || changed) ? "broken" : chosen;
    return { path, project, sha256, state, changed, filterCount };
  }

  async function list(): Promise<{ files: ProjectFilterFile[] }> {
    const files = await Promise.all((await sources.projectFiles()).map(summaryOf));
    // There is nothing to ask about a file whose filters could not run anyway.
    const mayRun = ({ filterCount }: ProjectFilterFile) =>
      filterCount > 0 && settings.compression.rtkConfig.customFiltersEnabled;
    return { files: files.filter((file) => file.state !== "pending" || mayRun(file)) };
  }

  async function fileAt(path: string): Promise<FilterFile> {
    const place = await projectPlaceAt(path);
    if (!place?.project) throw new ApiError(400, `${path} is not the full path of a project's filter file.`);
    const [file] = await loader.loadAll([place]);
    if (!file) throw new ApiError(404, `${path} does not exist.`);
    sources.remember(place.project);
    return file;
  }

  api.serve(endpoints.listFilterTrust, list);

  api.serve(endpoints.reviewFilterFile, async ({ query }) => {
    const file = await fileAt(query.path);
    const { report, filters, problems } = await file.inspection;
    if (!report) throw new ApiError(400, `${file.path} is broken: ${problems.map(describeProblem).join("; ")}`);
    const summary = await summaryOf(file);
    const results = recent.of(summary.project);
    const maxLines = settings.compression.rtkConfig.maxLinesPerResult;
    // Built-ins tell the output's type, which a JSON filter may be chosen by.
    const rehearsals = await loader.rehearse({ filters: [...filters, ...loadBuiltinFilters()], results, maxLines });
    return { ...summary, content: file.text, report, recentResults: results.length, rehearsals };
  });

  api.serve(endpoints.decideFilterTrust, async ({ body: { path, sha256, state } }) => {
    const file = await fileAt(path);
    if (file.sha256 !== sha256) throw new ApiError(409, `${path} has changed since it was shown. Review it again.`);
    const [error] = errorsOf(await file.inspection);
    if (error && state === "trusted") throw new ApiError(400, `${path} is broken: ${describeProblem(error)}`);
    trust.set(file.path, { path: file.path, sha256, state });
    events.changed("filters");
    return list();
  });

  api.serve(endpoints.revokeFilterTrust, async ({ query }) => {
    const place = await projectPlaceAt(query.path);
    if (place?.project) sources.remember(place.project);
    const revoked = trust.delete(place?.path ?? query.path);
    if (revoked) events.changed("filters");
    return { revoked };
  });
}

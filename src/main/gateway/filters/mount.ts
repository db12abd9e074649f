import { filterEndpoints as endpoints } from "../../../shared/api/filters.ts";
import type { RawOutputPointer } from "../../../shared/record.ts";
import { findProject } from "../../catalog/filter-places.ts";
import { describeFilters } from "../../catalog/user-filters.ts";
import type { FilterDefinition } from "../../compression/engines/rtk/filter.ts";
import type { SentSegment } from "../../compression/segment.ts";
import type { Outcome } from "../../compression/shorten.ts";
import type { Core } from "../core.ts";
import { serveImport } from "./import-route.ts";
import { mountRawOutput } from "./raw-output.ts";
import { RecentOutput } from "./recent-output.ts";
import { FilterSources } from "./sources.ts";
import { serveTester } from "./test-route.ts";
import { serveTrust } from "./trust-routes.ts";

export interface Filters {
  /** The filters in force for an agent's working directory. Unless a file has changed, this costs a few `stat`s. */
  inForce(workingDirectory?: string): Promise<readonly FilterDefinition[]>;
  /** Sees a request's new results once it has left, and keeps their raw output if the settings say so. */
  observe(results: { sent: SentSegment; outcome: Outcome }[], workingDirectory?: string): Promise<RawOutputPointer[]>;
}

export function mountFilters(core: Core): Filters {
  const { api, hooks, settings } = core;
  const sources = new FilterSources(core);
  const recent = new RecentOutput();
  const rawOutput = mountRawOutput(core);

  api.serve(endpoints.getRtkConfig, () => settings.compression.rtkConfig);
  api.serve(
    endpoints.putRtkConfig,
    ({ body }, caller) => settings.update({ rtkConfig: body }, caller).settings.rtkConfig,
  );
  api.serve(endpoints.listFilters, async () => {
    const files = await Promise.all([sources.projectFiles(), sources.globalFiles()]);
    return describeFilters(files.flat(), sources.trust, settings.compression.rtkConfig);
  });
  serveTester(core, sources, rawOutput);
  serveImport(core, sources);
  serveTrust(core, sources, recent);

  hooks.listening.push(() => void sources.globalFiles());
  hooks.erase.push(() => recent.clear());
  hooks.close.push(() => sources.loader.close());

  return {
    inForce: (workingDirectory) => sources.inForce(workingDirectory),
    async observe(results, workingDirectory) {
      const outputs = results.flatMap(({ sent: { segment }, outcome: { origin, form } }) =>
        origin ? { segment, origin, form } : [],
      );
      const commands = outputs.filter(({ origin }) => origin.commandLine && origin.kind !== "file");
      const project = commands.length > 0 && workingDirectory && (await findProject(workingDirectory));
      if (project)
        recent.add(
          project,
          commands.map(({ segment, origin }) => ({ segment, origin })),
        );
      const shortened = outputs.filter(({ form }) => form).map(({ segment }) => segment);
      return rawOutput.keep(shortened, settings.compression.rtkConfig.rawOutputRetention);
    },
  };
}

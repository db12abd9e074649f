import { filterEndpoints as endpoints } from "../../../../shared/api/filters.ts";
import { describeFilters } from "../../../catalog/user-filters.ts";
import type { Services } from "../../services.ts";
import type { Api } from "../api.ts";

export function serveFilters(
  api: Api,
  {
    catalogs: { filters },
    dataDir,
    rawOutput,
    settings,
  }: Pick<Services, "catalogs" | "dataDir" | "rawOutput" | "settings">,
): void {
  api.serve(endpoints.getRtkConfig, () => settings.compression.rtkConfig);
  api.serve(
    endpoints.putRtkConfig,
    ({ body }, caller) => settings.update({ rtkConfig: body }, caller).settings.rtkConfig,
  );
  api.serve(endpoints.listFilters, async () => {
    const files = await Promise.all([filters.projectFiles(), filters.globalFiles()]);
    return describeFilters(files.flat(), filters.trust, settings.compression.rtkConfig, dataDir);
  });
  api.serve(endpoints.getRawOutput, ({ params }) => rawOutput.read(params.id));
}

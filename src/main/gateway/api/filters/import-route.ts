import { existsSync } from "node:fs";
import { join } from "node:path";
import { ApiError } from "../../../../shared/api/errors.ts";
import { describeProblem, filterEndpoints as endpoints, type FilterFormat } from "../../../../shared/api/filters.ts";
import { errorsOf } from "../../../catalog/filter-inspection.ts";
import { FILE_NAMES } from "../../../catalog/filter-places.ts";
import { backupOf, installFile, removeFile } from "../../../catalog/imported-filters.ts";
import type { Services } from "../../services.ts";
import type { Api } from "../api.ts";

const pathOf = (format: FilterFormat) => `rtk/${FILE_NAMES[format]}`;

export function serveImport(
  api: Api,
  { dataDir, catalogs: { filters: sources } }: Pick<Services, "dataDir" | "catalogs">,
): void {
  api.serve(endpoints.importFilters, async ({ body: { action, content, format, overwrite } }, { authorized }) => {
    if (action === "install" && !authorized) {
      throw new ApiError(401, "Installing filters needs the token in the data directory, as a bearer header.");
    }
    const inspection = await sources.loader.inspect(Buffer.from(content), format, "global");
    const { report } = inspection;
    if (report && action === "validate") return report;
    if (!report?.passed) {
      throw new ApiError(400, `The file is refused: ${errorsOf(inspection).map(describeProblem).join("; ")}`);
    }
    if (!report.filters.length) {
      throw new ApiError(400, ["The file is refused: it has no filter that can run", ...report.warnings].join("; "));
    }

    const installedPath = pathOf(format);
    const target = join(dataDir, installedPath);
    const backupCreated = existsSync(target);
    if (backupCreated && !overwrite) {
      throw new ApiError(400, `${installedPath} already exists. Set overwrite to replace it; a backup is kept.`, [
        { field: "overwrite", message: "must be true to replace the installed file" },
      ]);
    }
    await installFile(target, content);
    await sources.globalFiles();
    return { ...report, installedPath, backupCreated };
  });

  api.serve(endpoints.removeFilters, async ({ query: { format } }) => {
    const target = join(dataDir, pathOf(format));
    if (!existsSync(target)) throw new ApiError(404, `There is no ${pathOf(format)} in the data directory.`);
    await removeFile(target);
    await sources.globalFiles();
    return { backupPath: backupOf(target) };
  });
}

import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { ApiError } from "../../../../shared/api/errors.ts";
import { describeProblem, filterEndpoints as endpoints } from "../../../../shared/api/filters.ts";
import { errorsOf } from "../../../catalog/filter-inspection.ts";
import { FILE_NAMES } from "../../../catalog/filter-places.ts";
import type { Services } from "../../services.ts";
import type { Api } from "../api.ts";

const OWNER_ONLY = { mode: 0o600 };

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

    const installedPath = `rtk/${FILE_NAMES[format]}`;
    const target = join(dataDir, installedPath);
    const backupCreated = existsSync(target);
    if (backupCreated && !overwrite) {
      throw new ApiError(400, `${installedPath} already exists. Set overwrite to replace it; a backup is kept.`, [
        { field: "overwrite", message: "must be true to replace the installed file" },
      ]);
    }
    await mkdir(dirname(target), { recursive: true, mode: 0o700 });
    if (backupCreated) await writeFileAtomic(`${target}.bak`, await readFile(target), OWNER_ONLY);
    await writeFileAtomic(target, content, OWNER_ONLY);
    await sources.globalFiles();
    return { ...report, installedPath, backupCreated };
  });
}

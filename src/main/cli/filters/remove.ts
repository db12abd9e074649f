import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { importedPlaces } from "../../catalog/filter-places.ts";
import { backupOf, removeFile } from "../../catalog/imported-filters.ts";
import { confirms, type FilterFlags, gatewayClient, mayAsk, say, sayJson } from "./session.ts";

export async function remove(file: string, flags: FilterFlags): Promise<void> {
  const imported = importedPlaces(resolve(flags.dataDir)).filter(({ path }) => existsSync(path));
  const place = imported.find(({ path }) => file === basename(path) || resolve(file) === path);
  if (!place) {
    const names = imported.map(({ path }) => basename(path)).join(" and ") || "none";
    throw new Error(`${file} is not an imported file. You have imported ${names}.`);
  }
  const { path, format } = place;
  if (!flags.yes && !mayAsk(flags)) throw new Error(`There is no terminal to ask in. Remove ${path} with --yes.`);
  if (!flags.yes && !(await confirms(`Remove ${path} and all its filters? [y/N] `))) return say("Nothing was removed.");
  const client = await gatewayClient(flags);
  await (client ? client.call("removeFilters", { query: { format } }) : removeFile(path));
  if (flags.json) sayJson({ removed: path, backupPath: backupOf(path) });
  else say(`Removed ${path}. It is kept as ${basename(backupOf(path))}.`);
}

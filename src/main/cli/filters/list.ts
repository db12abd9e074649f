import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { describeFilters, FilterTrust } from "../../catalog/user-filters.ts";
import { Events } from "../../events.ts";
import { counted } from "../../prompt/notes.ts";
import { openDatabase } from "../../store/database.ts";
import { SettingsStore } from "../../store/settings.ts";
import { allPlaces, type FilterFlags, say, sayJson, sayProblem, withLoader } from "./session.ts";

export async function list(flags: FilterFlags): Promise<void> {
  const { db, problem } = openDatabase(flags.dataDir);
  if (problem && existsSync(flags.dataDir)) console.error(`pith: ${problem}`);
  const trust = new FilterTrust(db);
  const { rtkConfig } = new SettingsStore(db, new Events(), {}).compression;
  db.close();
  const places = await allPlaces(flags);
  const listing = await withLoader(async (loader) =>
    describeFilters(await loader.loadAll(places), trust, rtkConfig, resolve(flags.dataDir)),
  );
  if (flags.json) return sayJson(listing);

  const width = listing.filters.reduce((widest, { key }) => Math.max(widest, key.length), 0);
  for (const { key, source, enabled, description } of listing.filters) {
    say(`${key.padEnd(width)}  ${source.padEnd(7)}  ${enabled ? "on " : "off"}  ${description}`.trimEnd());
  }
  for (const { path, source, imported, filterCount } of listing.files) {
    say(`${imported ? "imported" : source} file: ${path}: ${counted(filterCount, "filter")}`);
  }
  for (const diagnostic of listing.diagnostics) sayProblem(diagnostic.path, diagnostic);
}

import { existsSync } from "node:fs";
import { describeFilters, FilterTrust } from "../../catalog/user-filters.ts";
import { Events } from "../../events.ts";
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
  const listing = await withLoader(async (loader) => describeFilters(await loader.loadAll(places), trust, rtkConfig));
  if (flags.json) return sayJson(listing);

  const width = listing.filters.reduce((widest, { id }) => Math.max(widest, id.length), 0);
  for (const { id, source, enabled, description } of listing.filters) {
    say(`${id.padEnd(width)}  ${source.padEnd(7)}  ${enabled ? "on " : "off"}  ${description}`.trimEnd());
  }
  for (const diagnostic of listing.diagnostics) sayProblem(diagnostic.path, diagnostic);
}

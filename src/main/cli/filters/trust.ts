import { mkdirSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { Client } from "../../../shared/api/client.ts";
import type { FilterFile } from "../../catalog/filter-loader.ts";
import { projectPlaces } from "../../catalog/filter-places.ts";
import { FilterTrust } from "../../catalog/user-filters.ts";
import { openDatabase } from "../../store/database.ts";
import {
  confirms,
  type FilterFlags,
  gatewayClient,
  indented,
  mayAsk,
  placesOfProject,
  say,
  sayJson,
  withLoader,
} from "./session.ts";
import { sayVerdict, verdictOf } from "./verify.ts";

function inStore<Result>({ dataDir }: FilterFlags, change: (trust: FilterTrust) => Result): Result {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const { db, problem } = openDatabase(dataDir);
  try {
    if (problem) throw new Error(problem);
    return change(new FilterTrust(db));
  } finally {
    db.close();
  }
}

export async function trust(flags: FilterFlags): Promise<void> {
  if (!flags.yes && !mayAsk(flags)) {
    throw new Error("There is no terminal to ask in. Read the files, then approve them with --yes.");
  }
  const places = await placesOfProject(flags);
  const client = await gatewayClient(flags);
  const results = await withLoader(async (loader) => {
    const decided = [];
    for (const file of await loader.loadAll(places)) decided.push(await decide(file, flags, client));
    return decided;
  });
  if (!results.length) throw new Error(`${resolve(flags.project)} has no .rtk/filters.toml or .rtk/filters.json.`);
  if (flags.json) sayJson({ files: results });
  if (results.some(({ trusted }) => !trusted)) process.exitCode = 1;
}

async function decide(file: FilterFile, flags: FilterFlags, client?: Client) {
  const { path, sha256 } = file;
  const verdict = await verdictOf(file);
  if (!flags.json) {
    if (verdict.passed) say(`${indented(file.text.trimEnd())}\n`);
    sayVerdict(verdict);
    if (verdict.passed && client) await sayHidden(path, client);
  }
  const trusted = verdict.passed && (flags.yes || (await confirms("Trust this content? [y/N] ")));
  const choice = { path, sha256, state: "trusted" } as const;
  if (trusted && client) await client.call("decideFilterTrust", { body: choice });
  else if (trusted) inStore(flags, (store) => store.set(path, choice));
  if (!flags.json) say(trusted ? `Trusted ${path} (SHA-256 ${sha256}).` : `Did not trust ${path}.`);
  return { path, sha256, trusted, problems: verdict.problems };
}

async function sayHidden(path: string, client: Client): Promise<void> {
  const { rehearsals } = await client.call("reviewFilterFile", { query: { path } });
  if (!rehearsals) say("These filters took too long over the project's recent output.");
  for (const { command, filterId, hiddenCount, lineCount, hidden } of rehearsals ?? []) {
    if (!hiddenCount) continue;
    say(`${filterId} would hide or alter ${hiddenCount} of ${lineCount} lines of \`${command}\`:`);
    say(indented(hidden.join("\n")));
  }
}

export async function untrust(flags: FilterFlags): Promise<void> {
  const found = await placesOfProject(flags);
  // A choice outlives its folder, and would hold again if the file came back.
  const places = found.length ? found : projectPlaces(realpathSync(flags.project));
  const client = await gatewayClient(flags);
  const revoked: string[] = [];
  for (const { path } of places) {
    const hadChoice = client
      ? (await client.call("revokeFilterTrust", { query: { path } })).revoked
      : inStore(flags, (store) => store.delete(path));
    if (hadChoice) revoked.push(path);
  }
  if (flags.json) sayJson({ revoked });
  else say(revoked.map((path) => `No longer trusted: ${path}`).join("\n") || "Nothing was trusted here.");
}

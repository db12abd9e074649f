import { resolve } from "node:path";
import type { FilterProblem, FilterReport } from "../../../shared/api/filters.ts";
import { loadBuiltinFilters } from "../../catalog/builtin-filters.ts";
import type { FilterFile } from "../../catalog/filter-loader.ts";
import type { FilterPlace } from "../../catalog/filter-places.ts";
import { verifyFilter } from "../../compression/engines/rtk/verify-filter.ts";
import { allPlaces, type FilterFlags, indented, say, sayJson, sayProblem, withLoader } from "./session.ts";

interface Verdict {
  path: string;
  passed: boolean;
  filterCount: number;
  outcomes: FilterReport["outcomes"];
  problems: FilterProblem[];
}

const placeOf = (file: string): FilterPlace => ({
  path: resolve(file),
  format: /\.json$/i.test(file) ? "omniroute-json" : "rtk-toml-v1",
});

export async function verify(named: string[], flags: FilterFlags): Promise<void> {
  const places = named.length ? named.map(placeOf) : await allPlaces(flags);
  const verdicts = await withLoader(async (loader) => Promise.all((await loader.loadAll(places)).map(verdictOf)));
  const missing = named.find((file) => !verdicts.some(({ path }) => path === resolve(file)));
  if (missing) throw new Error(`${missing} does not exist.`);
  if (!named.length) verdicts.push(builtinVerdict());

  const passed = verdicts.every((verdict) => verdict.passed);
  if (flags.json) sayJson({ passed, files: verdicts });
  else verdicts.forEach(sayVerdict);
  if (!passed) process.exitCode = 1;
}

export async function verdictOf({ path, inspection }: FilterFile): Promise<Verdict> {
  const { report, problems } = await inspection;
  const { passed = false, filters = [], outcomes = [] } = report ?? {};
  return { path, passed, filterCount: filters.length, outcomes, problems };
}

function builtinVerdict(): Verdict {
  const filters = loadBuiltinFilters();
  const outcomes = filters.flatMap(verifyFilter);
  const passed = outcomes.every((outcome) => outcome.passed);
  return { path: "built-in", passed, filterCount: filters.length, outcomes, problems: [] };
}

export function sayVerdict({ path, passed, filterCount, outcomes, problems }: Verdict): void {
  const failures = outcomes.filter((outcome) => !outcome.passed);
  const tests = `${outcomes.length - failures.length} of ${outcomes.length} tests pass`;
  say(`${passed ? "ok  " : "FAIL"} ${path}: ${filterCount} ${filterCount === 1 ? "filter" : "filters"}, ${tests}`);
  for (const problem of problems) sayProblem(path, problem);
  for (const { filterId, testName, expected, actual } of failures) {
    say(`${filterId}: ${testName}\n  expected:\n${indented(expected)}\n  actual:\n${indented(actual)}`);
  }
}

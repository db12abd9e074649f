import type { FilterDiagnostic, ListedFilter, ProjectFilterFile } from "../../shared/api/filters.ts";
import type { RtkConfig } from "../../shared/settings/rtk.ts";
import { isSwitchedOn } from "../compression/engines/rtk/choose-filter.ts";
import { compileFilter } from "../compression/engines/rtk/compile-filter.ts";
import type { FilterDefinition } from "../compression/engines/rtk/filter.ts";
import type { JsonFilter } from "../compression/engines/rtk/json/schema.ts";
import type { Db } from "../store/database.ts";
import { Documents } from "../store/documents.ts";
import { loadBuiltinFilters } from "./builtin-filters.ts";
import type { FilterFile } from "./filter-loader.ts";

type TrustState = ProjectFilterFile["state"];

export interface TrustChoice {
  path: string;
  sha256: string;
  state: Exclude<TrustState, "pending">;
}

/** The user's choices about projects' filter files, by path. They are in our store, out of a repository's reach. */
export class FilterTrust extends Documents<TrustChoice> {
  constructor(db: Db) {
    super(db, "filter-trust");
  }

  /** A choice holds for the content that it was made about, and outranks `trustProjectFilters`. */
  stateOf({ path, sha256, project }: FilterFile, { trustProjectFilters }: RtkConfig): TrustState {
    const choice = this.get(path);
    if (choice?.sha256 === sha256) return choice.state;
    return !project || trustProjectFilters ? "trusted" : "pending";
  }

  hasChanged({ path, sha256 }: FilterFile): boolean {
    return (this.get(path)?.sha256 ?? sha256) !== sha256;
  }
}

/** The filters of `files` that may run, then the built-ins; and why the others may not. */
export async function describeFilters(
  files: readonly FilterFile[],
  trust: FilterTrust,
  config: RtkConfig,
): Promise<{ filters: ListedFilter[]; diagnostics: FilterDiagnostic[] }> {
  const filters: ListedFilter[] = [];
  const diagnostics: FilterDiagnostic[] = [];
  for (const file of files) {
    const { filters: definitions, problems } = await file.inspection;
    const origin = { source: file.project ? "project" : "global", format: file.format, path: file.path } as const;
    for (const problem of problems) diagnostics.push({ ...origin, ...problem });
    const state = trust.stateOf(file, config);
    if (state === "trusted") {
      for (const definition of definitions) filters.push(listed(definition, config, file.path));
    } else if (state === "pending" && definitions.length) {
      const cause = trust.hasChanged(file) ? "it has changed since your last choice" : "it is untrusted";
      diagnostics.push({ ...origin, level: "warning", message: `${cause}, so its filters are off until you trust it` });
    }
  }
  return { filters: [...filters, ...loadBuiltinFilters().map((filter) => listed(filter, config))], diagnostics };
}

function listed(definition: FilterDefinition, config: RtkConfig, path?: string): ListedFilter {
  const { digest: _digest, spec: _spec, ...fields } = definition;
  return { ...fields, commandTypes: commandTypesOf(definition), path, enabled: isSwitchedOn(definition, config) };
}

/** A user's filter is compiled on workers only, so its types are read from the spec. */
function commandTypesOf(definition: FilterDefinition): string[] {
  if (definition.source === "builtin") return [...compileFilter(definition).outputTypes];
  return definition.sourceFormat === "omniroute-json" ? (definition.spec as JsonFilter).match.outputTypes : [];
}

import { omit } from "es-toolkit";
import type { OutputOf } from "../../shared/api/endpoints.ts";
import type { FilterDiagnostic, ListedFile, ProjectFilterFile } from "../../shared/api/filters.ts";
import type { RtkConfig } from "../../shared/settings/rtk.ts";
import { isSwitchedOn } from "../compression/engines/rtk/choose-filter.ts";
import { compileFilter } from "../compression/engines/rtk/compile-filter.ts";
import { type FilterDefinition, keyOf } from "../compression/engines/rtk/filter.ts";
import type { JsonFilter } from "../compression/engines/rtk/json/schema.ts";
import type { Db } from "../store/database.ts";
import { Documents } from "../store/documents.ts";
import { loadBuiltinFilters } from "./builtin-filters.ts";
import type { FilterFile } from "./filter-loader.ts";
import { importedPlaces } from "./filter-places.ts";

type TrustState = Exclude<ProjectFilterFile["state"], "broken">;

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
  dataDir: string,
): Promise<OutputOf<"listFilters">> {
  const paths = new Map<FilterDefinition, string>();
  const listedFiles: ListedFile[] = [];
  const diagnostics: FilterDiagnostic[] = [];
  for (const file of files) {
    const { filters: definitions, problems } = await file.inspection;
    const origin = { source: file.project ? "project" : "global", format: file.format, path: file.path } as const;
    const imported = importedPlaces(dataDir).some(({ path }) => path === file.path);
    listedFiles.push({ ...origin, filterCount: definitions.length, imported });
    for (const problem of problems) diagnostics.push({ ...origin, ...problem });
    const state = trust.stateOf(file, config);
    if (state === "trusted") {
      for (const definition of definitions) paths.set(definition, file.path);
    } else if (state === "pending" && definitions.length) {
      const cause = trust.hasChanged(file) ? "it has changed since your last choice" : "it is untrusted";
      diagnostics.push({ ...origin, level: "warning", message: `${cause}, so its filters are off until you trust it` });
    }
  }
  const all = [...paths.keys(), ...loadBuiltinFilters()];
  const filters = all.map((definition) => ({
    ...omit(definition, ["digest", "spec"]),
    key: keyOf(definition),
    commandTypes: commandTypesOf(definition),
    path: paths.get(definition),
    enabled: isSwitchedOn(definition, all, config),
  }));
  return { filters, files: listedFiles, diagnostics };
}

/** A user's filter is compiled on workers only, so its types are read from the spec. */
function commandTypesOf(definition: FilterDefinition): string[] {
  if (definition.source === "builtin") return [...compileFilter(definition).outputTypes];
  return definition.sourceFormat === "omniroute-json" ? (definition.spec as JsonFilter).match.outputTypes : [];
}

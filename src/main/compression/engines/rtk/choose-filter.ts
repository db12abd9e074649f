import type { RtkConfig } from "../../../../shared/settings/rtk.ts";
import { spellingsOf } from "../../../reading/classify.ts";
import type { Passage } from "../../../reading/passage.ts";
import { compileFilter } from "./compile-filter.ts";
import { byPriority, type Detection, detectionOf, echoedCommands, recognise } from "./detect.ts";
import { type FilterDefinition, keyOf } from "./filter.ts";

export interface FilterChoice {
  /** One filter of the user's, or every built-in that knows part of the output, best first. */
  filters: FilterDefinition[];
  detection: Detection;
}

type Switches = Pick<RtkConfig, "enabledFilters" | "disabledFilters" | "customFiltersEnabled">;

export const ALL_ON: Switches = { enabledFilters: [], disabledFilters: [], customFiltersEnabled: true };
export const FILTERED_KINDS = new Set<Passage["kind"]>(["shell", "diff", "search", "listing"]);
const KEEP_LINES_WHOLE = new Set(["cat", "tee", "head", "tail"]);

/** An empty list of enabled filters means all of them. A bare id names a filter of `all` that has no namesake. */
export function isSwitchedOn(filter: FilterDefinition, all: readonly FilterDefinition[], config: Switches): boolean {
  const { id, source } = filter;
  const isIn = (names: string[]) =>
    names.includes(keyOf(filter)) || (names.includes(id) && !all.some((other) => keyOf(other) === id));
  return (
    (source === "builtin" || config.customFiltersEnabled) &&
    !isIn(config.disabledFilters) &&
    (!config.enabledFilters.length || isIn(config.enabledFilters))
  );
}

/** Project filters come first, then global ones, then the built-ins. */
export function chooseFilter(passage: Passage, filters: readonly FilterDefinition[], config: Switches): FilterChoice {
  if (!FILTERED_KINDS.has(passage.kind)) return { filters: [], detection: detectionOf({ ...passage, text: "" }, []) };
  const isOn = (filter: FilterDefinition) => isSwitchedOn(filter, filters, config);
  const recognitions = recognise(passage, filters);
  const detection = detectionOf(passage, recognitions);

  // A user's keep-list or message is written for the command's own output, not for what `grep` or `jq` made of it.
  const isReshaped = passage.commands.at(-1)?.pipedTo.some(({ program }) => !KEEP_LINES_WHOLE.has(program));
  if (!isReshaped) {
    for (const scope of ["project", "global"]) {
      const candidates = filters.filter((filter) => filter.source === scope && isOn(filter));
      const own = chooseInScope(passage, detection.type, candidates);
      if (own) return { filters: [own], detection };
    }
  }
  return { filters: recognitions.map(({ definition }) => definition).filter(isOn), detection };
}

/** The spellings that a user's filter is matched against. */
function lastCommandOf({ commands, text }: Passage): string[] {
  const last = commands.at(-1);
  return last ? spellingsOf(last) : echoedCommands(text).slice(-1);
}

function chooseInScope(passage: Passage, type: string, filters: FilterDefinition[]): FilterDefinition | undefined {
  const spellings = lastCommandOf(passage);
  const takesCommand = (filter: FilterDefinition) =>
    spellings.some((command) => compileFilter(filter).matchesCommand(command));
  // TOML filters stay in the order that they were loaded in, which is RTK's.
  const toml = filters.filter(({ sourceFormat }) => sourceFormat === "rtk-toml-v1");
  const json = filters.filter(({ sourceFormat }) => sourceFormat === "omniroute-json").sort(byPriority);
  return (
    toml.find(takesCommand) ??
    json.find((filter) => compileFilter(filter).outputTypes.includes(type)) ??
    json.find(takesCommand) ??
    json.find((filter) => compileFilter(filter).matchedPatterns(passage.text).length)
  );
}

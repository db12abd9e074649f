import { capitalize, mapValues, words } from "es-toolkit";
import { NAMED_AGENTS } from "../../shared/agents.ts";
import { type CacheMiss, MISS_CAUSES } from "../../shared/record.ts";
import { LEVELS, MILDEST_FIRST, MODE_GUIDE } from "../../shared/settings/modes.ts";
import { formatSpan } from "./format.ts";

/** An id that the table lacks may be a user's own, or from another version. */
function namer(names: Record<string, string>, otherwise: (id: string) => string) {
  const known = new Map(Object.entries(names));
  return (id: string): string => known.get(id) ?? otherwise(id);
}

const spelledOut = (id: string) => capitalize(words(id).join(" "));

export const agentName = namer({ ...mapValues(NAMED_AGENTS, ({ name }) => name), other: "Other client" }, (id) => id);

export const engineName = namer({ rtk: "RTK" }, spelledOut);

export const techniqueName = namer(
  {
    collapseWhitespace: "Whitespace",
    compressToolResults: "Briefer tool results",
    removeRedundantContent: "Second copies",
    dedupSystemPrompt: "Repeated instructions",
    replaceImageUrls: "Inline images",
    "rtk-filter": "Command filters",
    "rtk-file-reads": "File reads",
    "rtk-search-results": "Search results",
    "rtk-api-responses": "API responses",
    "rtk-database-rows": "Database rows",
    "rtk-program-output": "Program output",
    "caveman-rules": "Filler in prose",
    aging: "Checkpoints",
    summaries: "Summarised results",
    aggressive: "Aged history",
    thinking: "Old thinking",
    "ultra-heuristic-pruning": "Pruned history",
    "ultra-slm": "Pruned by the model",
    checkpoint: "Cost of checkpoints",
    refetched: "Fetched again",
    recallTool: "The recall tool",
  },
  spelledOut,
);

export const stepName = ({ engine, technique }: { engine: string; technique: string }): string =>
  `${engineName(engine)} · ${techniqueName(technique)}`;

/** Options for a `Select` or a `Segmented`, from plain lower-case words. */
export const optionsOf = <Value extends string>(values: readonly Value[]) =>
  values.map((value) => ({ value, label: capitalize<string>(value) }));

export const LEVEL_OPTIONS = optionsOf(LEVELS);
export const MODE_OPTIONS = MILDEST_FIRST.map((value) => ({ value, label: MODE_GUIDE[value].label }));

export const causeName = ({ cause, pauseMs }: Pick<CacheMiss, "cause" | "pauseMs">): string =>
  pauseMs ? `A pause of ${formatSpan(pauseMs)}` : MISS_CAUSES[cause];

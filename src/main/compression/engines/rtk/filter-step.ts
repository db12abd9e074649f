import { counted, omissionMarker } from "../../../prompt/notes.ts";
import { reportsFailure } from "../../../reading/failures.ts";
import type { Command, Passage } from "../../../reading/passage.ts";
import { isUsers, type Rewrite, type Step, type StepContext } from "../../step.ts";
import { asksForDetail } from "./builtin/detail.ts";
import { leaveOutNoise } from "./builtin/leave-out.ts";
import { chooseFilter, FILTERED_KINDS } from "./choose-filter.ts";
import { compileFilter } from "./compile-filter.ts";
import { commandsOf, echoedCommands, spell, startOf } from "./detect.ts";
import { type CompiledFilter, type FilterDefinition, type FilterResult, keyOf } from "./filter.ts";

const PASS_EVERYTHING = new Set(["cat", "tee"]);
/** What would be done is all that such a run is for. */
const DRY_RUN = / --dry-run\b/;
/** These fetch what someone wrote, and a tool's output that is quoted there is part of it. */
const FETCHES = /^(?:gh (?:issue|pr|release|gist) view|git (?:log|show)|(?:gh api|curl|wget)(?!.*log))\b/;
const PATCH_START = /^(?:diff -|--- (?!PASS|FAIL|SKIP)|\*\*\* |@@|\d+(?:,\d+)?[acd]\d)/m;

function runFilters(passage: Passage, context: StepContext): Rewrite | undefined {
  const { filters } = chooseFilter(passage, context.catalog.filters, context.settings.rtkConfig);
  const [best] = filters;
  if (!best) return undefined;
  if (best.source === "builtin") return runBuiltins(filters, passage, context);
  const { text, stages } = runUsersFilter(best, passage, context);
  if (text.length >= passage.text.length || cutsTooMuch(passage, text)) return undefined;
  return { text, rules: stages.map((stage) => `${keyOf(best)}:${stage}`), omits: true };
}

const isPiped = ({ pipedTo }: Command) => pipedTo.some(({ program }) => !PASS_EVERYTHING.has(program));

/** Where the patch begins. A pipe may have cut its header off, and then nothing shows where that is. */
function patchStart({ kind, text, commands }: Passage): number {
  if (kind !== "diff") return text.length;
  if (commands.some(isPiped)) return 0;
  return PATCH_START.exec(text)?.index ?? text.length;
}

/** The agent asked for the very lines that the filter would leave out, however many they are. */
function isWanted(filter: CompiledFilter, passage: Passage): boolean {
  const own = passage.commands.filter((command) => filter.matchesCommand(startOf(spell(command))));
  const commands = commandsOf(passage).map(startOf);
  if (!own.length && commands.length && commands.every((command) => FETCHES.test(command))) return true;
  const asksForAll = (command: string) => DRY_RUN.test(command) || filter.isAskedFor?.(command);
  return (own.length ? own : passage.commands).some(isPiped) || commands.some(asksForAll);
}

function runBuiltins(definitions: FilterDefinition[], passage: Passage, context: StepContext): Rewrite | undefined {
  const filters = definitions.map(compileFilter).filter((filter) => !isWanted(filter, passage));
  const rules = filters.flatMap(({ noiseRules }) => (noiseRules?.finders.length ? noiseRules : []));
  if (!rules.length) return undefined;
  const end = patchStart(passage);
  const { text, ids } = leaveOutNoise(passage.text.slice(0, end), rules, {
    wantsDetail: [passage.commandLine ?? "", ...echoedCommands(passage.text)].some(asksForDetail),
    mark: (what) => omissionMarker(what, passage, context),
  });
  if (!ids.length) return undefined;
  return { text: text + passage.text.slice(end), rules: ids.map((id) => `${id}:noise`), omits: true };
}

function runUsersFilter(definition: FilterDefinition, passage: Passage, context: StepContext): FilterResult {
  const maxLines = context.settings.rtkConfig.maxLinesPerResult;
  const result = compileFilter(definition).apply(passage.text, { maxLines });
  const count = result.droppedLines;
  if (!count) return result;
  const marker = omissionMarker(counted(count, "line"), passage, context);
  const separator = !result.text || result.text.endsWith("\n") ? "" : "\n";
  // Wrapper text may follow, and must still start on a line of its own.
  return { ...result, text: result.text + separator + marker + (passage.text.endsWith("\n") ? "\n" : "") };
}

/** A user's filter may not drop a changed line of a diff, nor a failure that an earlier command of a chain may own. */
export function cutsTooMuch({ kind, text, commands }: Passage, filtered: string): boolean {
  const changed = (all: string) => all.split("\n").filter((line) => /^(?:[-+<>]|@@)/.test(line));
  if (kind === "diff" && changed(text).join("\n") !== changed(filtered).join("\n")) return true;
  if (commands.length < 2) return false;
  const kept = new Set(filtered.split("\n").map((line) => line.trim()));
  return text.split("\n").some((line) => reportsFailure(line) && !kept.has(line.trim()));
}

/** Names its rules `<filter id>:<stage>`, those of the best-fitting filter first. */
export const FILTER_STEPS: Step[] = [
  {
    engine: "rtk",
    technique: "rtk-filter",
    does: "Leaves out the noise of the command behind a result, such as progress and passing tests.",
    runsUsersPatterns: ({ kind }, { filters }) => FILTERED_KINDS.has(kind) && filters.some(isUsers),
    run: runFilters,
  },
];

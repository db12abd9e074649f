import { counted, omissionMarker } from "../../markers.ts";
import { reportsFailure } from "../../reading/failures.ts";
import type { Command, Passage } from "../../reading/passage.ts";
import type { Rewrite, Step, StepContext } from "../../step.ts";
import { chooseFilter } from "./choose-filter.ts";
import { compileFilter } from "./compile-filter.ts";
import { commandsOf, spell, startOf } from "./detect.ts";
import type { FilterDefinition, FilterResult } from "./filter.ts";

const PASS_EVERYTHING = new Set(["cat", "tee"]);
/** What would be done is all that such a run is for. */
const DRY_RUN = / --dry-run\b/;
const PATCH_START = /^(?:diff -|--- (?!PASS|FAIL|SKIP)|\*\*\* |@@|\d+(?:,\d+)?[acd]\d)/m;

function runFilters(passage: Passage, context: StepContext): Rewrite | undefined {
  const { filters } = chooseFilter(passage, context.catalog.filters, context.settings.rtkConfig);
  const rules: string[] = [];
  let { text } = passage;
  let omits = false;
  for (const definition of filters) {
    const run = definition.source === "builtin" ? runBuiltin : runUsersFilter;
    const result = run(definition, { ...passage, text }, context);
    if (result.text.length >= text.length) continue;
    if (definition.source !== "builtin" && cutsTooMuch({ ...passage, text }, result.text)) continue;
    text = result.text;
    omits ||= result.omits || result.droppedLines > 0 || definition.source !== "builtin";
    for (const stage of result.stages) rules.push(`${definition.id}:${stage}`);
  }
  return text === passage.text ? undefined : { text, rules, omits };
}

const isPiped = ({ pipedTo }: Command) => pipedTo.some(({ program }) => !PASS_EVERYTHING.has(program));

/** Where the patch begins. A pipe may have cut its header off, and then nothing shows where that is. */
function patchStart({ kind, text, commands }: Passage): number {
  if (kind !== "diff") return text.length;
  if (commands.some(isPiped)) return 0;
  return PATCH_START.exec(text)?.index ?? text.length;
}

function runBuiltin(definition: FilterDefinition, passage: Passage, context: StepContext): FilterResult {
  const filter = compileFilter(definition);
  const own = passage.commands.filter((command) => filter.matchesCommand(startOf(spell(command))));
  const isNarrowed = (own.length ? own : passage.commands).some(isPiped);
  const asksForAll = (command: string) => DRY_RUN.test(command) || filter.isAskedFor?.(command);
  const keepContent = isNarrowed || commandsOf(passage).map(startOf).some(asksForAll);
  const mark = (what: string) => omissionMarker(what, passage, context);
  const end = patchStart(passage);
  const result = filter.apply(passage.text.slice(0, end), { keepContent, mark });
  return { ...result, text: result.text + passage.text.slice(end) };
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
  // Leaves out the noise of the command behind a result, such as progress and passing tests.
  {
    engine: "rtk",
    technique: "rtk-filter",
    run: runFilters,
  },
];

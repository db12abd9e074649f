import { omissionMarker } from "../../markers.ts";
import type { Passage } from "../../reading/passage.ts";
import type { Rewrite, Step, StepContext } from "../../step.ts";
import { chooseFilter } from "./choose-filter.ts";
import { compileFilter } from "./compile-filter.ts";
import { commandStarts } from "./detect.ts";
import type { FilterDefinition, FilterResult } from "./filter.ts";

const PASS_EVERYTHING = new Set(["cat", "tee"]);

function runFilters(given: Passage, context: StepContext): Rewrite | undefined {
  // With no call to go by, the output alone can still show which tool printed it.
  const passage: Passage = given.kind === "other" && !context.segment.call ? { ...given, kind: "shell" } : given;
  const { filters } = chooseFilter(passage, context.catalog.filters, context.settings.rtkConfig);
  const rules: string[] = [];
  let { text } = passage;
  let omits = false;
  for (const definition of filters) {
    const run = definition.source === "builtin" ? runBuiltin : runUsersFilter;
    const result = run(definition, { ...passage, text }, context);
    if (result.text.length >= text.length) continue;
    if (passage.kind === "diff" && !keepsChangedLines(text, result.text)) continue;
    text = result.text;
    omits ||= result.droppedLines > 0 || definition.source !== "builtin";
    for (const stage of result.stages) rules.push(`${definition.id}:${stage}`);
  }
  return text === passage.text ? undefined : { text, rules, omits };
}

function runBuiltin(definition: FilterDefinition, passage: Passage, context: StepContext): FilterResult {
  const filter = compileFilter(definition);
  const isNarrowed = passage.commands.some(({ pipedTo }) =>
    pipedTo.some(({ program }) => !PASS_EVERYTHING.has(program)),
  );
  const keepContent = isNarrowed || commandStarts(passage).some((command) => filter.isAskedFor?.(command));
  return filter.apply(passage.text, { keepContent, mark: (what) => omissionMarker(what, passage, context) });
}

function runUsersFilter(definition: FilterDefinition, passage: Passage, context: StepContext): FilterResult {
  const maxLines = context.settings.rtkConfig.maxLinesPerResult;
  const result = compileFilter(definition).apply(passage.text, { maxLines });
  const count = result.droppedLines;
  if (!count) return result;
  const marker = omissionMarker(`${count} ${count === 1 ? "line" : "lines"}`, passage, context);
  const separator = !result.text || result.text.endsWith("\n") ? "" : "\n";
  // Wrapper text may follow, and must still start on a line of its own.
  return { ...result, text: result.text + separator + marker + (passage.text.endsWith("\n") ? "\n" : "") };
}

function keepsChangedLines(before: string, after: string): boolean {
  const changed = (text: string) => text.split("\n").filter((line) => /^(?:[+-]|@@)/.test(line));
  return changed(before).join("\n") === changed(after).join("\n");
}

/** Names its rules `<filter id>:<stage>`, those of the best-fitting filter first. */
export const FILTER_STEPS: Step[] = [
  {
    engine: "rtk",
    technique: "rtk-filter",
    description: "Leaves out the noise of the command behind a result, such as progress and passing tests",
    run: runFilters,
  },
];

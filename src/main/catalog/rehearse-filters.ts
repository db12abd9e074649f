import stripAnsi from "strip-ansi";
import type { Rehearsal } from "../../shared/api/filters.ts";
import { withoutEscapes } from "../compression/engines/lite/terminal.ts";
import { ALL_ON, chooseFilter } from "../compression/engines/rtk/choose-filter.ts";
import { compileFilter } from "../compression/engines/rtk/compile-filter.ts";
import type { FilterDefinition } from "../compression/engines/rtk/filter.ts";
import { cutsTooMuch } from "../compression/engines/rtk/filter-step.ts";
import type { Outcome } from "../compression/shorten.ts";
import type { Item } from "../prompt/item.ts";
import type { Passage } from "../reading/passage.ts";
import { readItem } from "../reading/read-item.ts";

const SHOWN_LINES = 200;
const SHOWN_CHARS = 500;

export interface CommandResult {
  item: Item;
  origin: NonNullable<Outcome["origin"]>;
}

export interface RehearsalJob {
  filters: FilterDefinition[];
  results: CommandResult[];
  maxLines: number;
}

/** What filters that are not yet in force would do to results that have already been sent. */
export function rehearseFilters({ filters, results, maxLines }: RehearsalJob): Rehearsal[] {
  return results.flatMap(passagesOf).flatMap((received) => {
    // In the pipeline, Lite has removed the colours and redraws before any filter runs.
    const passage = { ...received, text: withoutEscapes(received).text };
    const [chosen] = chooseFilter(passage, filters, ALL_ON).filters;
    if (!chosen || chosen.source === "builtin") return [];
    const { text } = compileFilter(chosen).apply(passage.text, { maxLines });
    if (cutsTooMuch(passage, text)) return [];
    const [before, after] = [linesOf(passage.text), linesOf(text)];
    const hidden = missingFrom(after, before);
    return {
      command: passage.commandLine ?? "",
      filterId: chosen.id,
      lineCount: before.length,
      hiddenCount: hidden.length,
      hidden: firstOf(hidden),
      added: firstOf(missingFrom(before, after)),
    };
  });
}

/** The output without the agent's wrapper. Where a command was in an earlier message, only `origin` knows it. */
const passagesOf = ({ item, origin }: CommandResult): Passage[] =>
  readItem([item], 0).flatMap((part) => (typeof part === "string" ? [] : item.call ? part : { ...part, ...origin }));

const linesOf = (text: string) =>
  stripAnsi(text)
    .split(/\r?\n/)
    .filter((line) => line.trim());

const firstOf = (lines: string[]) => lines.slice(0, SHOWN_LINES).map((line) => line.slice(0, SHOWN_CHARS));

function missingFrom(others: string[], lines: string[]): string[] {
  const copies = new Map<string, number>();
  for (const line of others) copies.set(line, (copies.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const left = copies.get(line) ?? 0;
    copies.set(line, left - 1);
    return left <= 0;
  });
}

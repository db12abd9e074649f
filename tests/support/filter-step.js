import { loadBuiltinFilters } from "../../src/main/catalog/builtin-filters.ts";
import { FILTER_STEPS } from "../../src/main/compression/engines/rtk/filter-step.ts";
import { originOfCommand, passageOf } from "../../src/main/reading/classify.ts";
import { settingsSchema } from "../../src/shared/settings/compression.ts";

const context = { settings: settingsSchema.parse({}), catalog: { filters: loadBuiltinFilters() } };

/** The lines that the built-in filters alone make of a command's output, given as nested arrays of lines. */
export function afterFilters(command, ...output) {
  const text = output.flat(Infinity).join("\n");
  return (FILTER_STEPS[0].run(passageOf(originOfCommand(command), text), context)?.text ?? text).split("\n");
}

/** How many lines a built-in filter's marker stands for; undefined for any other line. */
export function linesBehind(line) {
  const count = /^\[pith: (\d+) lines? of /.exec(line)?.[1];
  return count && Number(count);
}

/** With `…` for each marker. */
export const outline = (lines) => lines.map((line) => (linesBehind(line) ? "…" : line));

export const times = (count, line) => Array.from({ length: count }, (_, at) => line(at));

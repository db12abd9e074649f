import { marker } from "../../../prompt/notes.ts";
import { protectedSpans } from "../../protected.ts";
import type { Rewrite } from "../../step.ts";

/** Spaces may be the very point of a compared or quoted line, and a tab at the end is an empty field. */
const QUOTES_TEXT = /^\s*(?:[-+<>|│]|E |\d+ *[|│:\t→])|\t *\r?$/;
/** A failed comparison prints both values, which may differ in nothing but their spaces and blank lines. */
const COMPARES = /\b(?:want(?:ed)?|got|expected|actual|received) ?[:=]|\bexpected\b.{0,200}\b(?:got|was)\b/i;
/** Blank lines may be rows of data, so they are counted, and a count is worth it only for many. */
const BLANK_RUN = /(?<=[^\n]\n)\n{30,}(?=[^\n])/g;
/** A few spaces at the end of a line are data, such as an untrimmed name or Markdown's line break. Padding is wider. */
const MIN_MEAN_PADDING = 8;

const trimmed = (line: string) => line.replace(/(?<! ) +(?=\r?$)/, "");

export function collapseOutput(text: string): Rewrite | undefined {
  if (!/ \r?(?:\n|$)|\n{30}/.test(text) || COMPARES.test(text)) return undefined;
  const lines = text.split("\n");
  const short = lines.map((line) => (QUOTES_TEXT.test(line) ? line : trimmed(line)));
  const spaced = short.filter((line, at) => line !== lines[at]).length;
  const joined = short.join("\n");
  const tight = text.length - joined.length >= spaced * MIN_MEAN_PADDING ? joined : text;
  return {
    text: tight.replace(BLANK_RUN, ({ length }) => `${marker(`${length} blank lines`)}\n`),
    removed: tight === text ? [] : ["trailing spaces"],
  };
}

/** Code is often pasted without a fence, so indented lines and the blank lines after them stay as well. */
export function collapseProse(text: string): string {
  if (!/\n\r?\n\r?\n/.test(text)) return text;
  const spans = protectedSpans(text);
  let next = 0;
  let start = 0;
  let inCode = false;
  let blanks = 0;
  const isKept = (line: string) => {
    const end = start + line.length;
    start = end + 1;
    while ((spans[next]?.end ?? end) < end) next++;
    if (line.trim()) inCode = /^(?:\t| {2})|^[-+]\S|^@@ /.test(line);
    blanks = line.trim() ? 0 : blanks + 1;
    return blanks < 2 || inCode || start > text.length || (spans[next]?.start ?? Infinity) <= end;
  };
  return text.split("\n").filter(isKept).join("\n");
}

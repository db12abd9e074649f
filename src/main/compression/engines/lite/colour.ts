import { maxBy, memoize } from "es-toolkit";
import stripAnsi from "strip-ansi";
import { spell } from "../../../reading/classify.ts";
import { reportsFailure, reportsPass } from "../../../reading/failures.ts";
import type { Passage } from "../../../reading/passage.ts";

export const ESC = "\x1b";
const OPENING_ESCAPES = new RegExp(`^(?:${ESC}\\[[\\d;?]{0,20}[A-Za-z])+`);

const sgr = (codes: string) => `${ESC}\\[(?:[\\d;]{0,20};)?(?:${codes})(?:;[\\d;]{0,20})?m`;
const [RED, GREEN] = [sgr("[349]1|101"), sgr("[349]2|102")];
const SPAN = `[^${ESC}\\n]{1,200}(?:${ESC}\\[[\\d;]{0,20}m){0,3}`;
/** Old and new words side by side, or struck-out ones: only the escapes tell them from the rest of the line. */
const MARKS_WORDS = new RegExp(`${RED}${SPAN} ?${GREEN}[^${ESC}\\s]|${GREEN}${SPAN}${RED}[^${ESC}\\s]|${ESC}\\[9m`);
const RED_OR_GREEN = new RegExp(`(?:${RED}|${GREEN})[^${ESC}]`);
const DIFFS_BY_COLOUR = /color-(?:words|moved)|word-diff[= ]color|\b(?:d?wdiff|difft|icdiff|delta)\b/;
/** An alias or a script may print a comparison that has no hunks. */
const MAY_COMPARE = /^git |diff|compar/i;
/** A line of a patch that says by itself what became of it, or a row of its summary. */
const SIGNED_LINE = /^[ *|/\\]{0,20}[-+<>]|\| +\d+ [-+]+$|^[ *|/\\]{0,20}commit [\da-f]{7}/;

const WORD_DIFF_SHARE = 0.1;

interface Span {
  text: string;
  /** The codes that were set just before it, without those that only reset. */
  style: string;
}

const STYLING = new RegExp(`((?:${ESC}\\[[\\d;]{0,40}m)+)`);
const RESETS = /^(?:0*(?:;|$)|(?:2[2-9]|[34]9)(?:;|$))+/;

const styleOf = (escapes: string) =>
  (escapes.match(/[\d;]+/g) ?? [])
    .map((code) => code.replace(RESETS, ""))
    .filter(Boolean)
    .join(";");

/** Returns what parts a line into spans. A text has many spans and few styles, so each style is read once. */
function spanReader(): (line: string) => Span[] {
  const known = memoize(styleOf);
  return (line) => {
    const parts = line.split(STYLING);
    const spans: Span[] = [];
    for (let at = 0; at < parts.length; at += 2) {
      const text = parts[at];
      if (text) spans.push({ text, style: at ? known(parts[at - 1] ?? "") : "" });
    }
    return spans;
  };
}

const isColoured = ({ style }: Span) => /(?:^|;)(?:[349]|10)[0-8](?:;|$)/.test(style);

/** Whether two numbers or words in different colours would become one. */
const fuses = (spans: Span[]) =>
  spans.some((span, at) => {
    const next = spans[at + 1];
    const differ = next && next.style !== span.style && isColoured(span) && isColoured(next);
    return differ && /^(?:\d\d|\p{L}\p{L})$/u.test(span.text.slice(-1) + next.text[0]);
  });

/** In a word diff, a word that was only added or only removed has nothing but its colour to say so. */
export function isWordDiff({ text, kind, commands, commandLine = "" }: Passage): boolean {
  if (DIFFS_BY_COLOUR.test(commandLine)) return true;
  const compares = commands.length > 0 && commands.every((command) => MAY_COMPARE.test(spell(command)));
  let hunkEnd = kind === "diff" || compares ? Infinity : 0;
  let [coloured, marked] = [0, 0];
  const spansOf = spanReader();
  for (const [at, line] of text.split("\n").entries()) {
    const [hunk, length = 1] = /@@ -[\d,]+ \+\d+(?:,(\d+))? @@/.exec(line) ?? [];
    if (hunk) hunkEnd = Math.max(hunkEnd, at + 1 + Number(length));
    if (hunk || !line.includes(ESC) || SIGNED_LINE.test(stripAnsi(line))) continue;
    if (at < hunkEnd && spansOf(line).some(isColoured)) return true;
    if (RED_OR_GREEN.test(line)) coloured++;
    if (MARKS_WORDS.test(line)) marked++;
  }
  return marked > 0 && marked >= coloured * WORD_DIFF_SHARE;
}

/** A move of the cursor that parts two values, or a link's address. */
const CARRIES_TEXT = new RegExp(
  `${ESC}\\[(?:\\d{0,3}C|(?:[2-9]|\\d{2,3})G|\\d{1,3};\\d{1,3}H)|${ESC}\\]8;[^;]{0,100};\\w`,
);

/** A figure's colour follows from its size. So does that of its unit, which is often painted apart. */
const FIGURE = /^(?=.{1,24}$)\P{L}*\d\P{L}*\p{L}{0,3}\P{L}*$|^m?s$/u;
const IS_RED = /(?:^|;)(?:[349]1|101)(?:;|$)/;
const MIN_ROWS = 4;

/** Of lines that are alike, those in another style than most. Red never passes for the usual one, and plain does. */
function oddAmong(alike: { line: string; style: string }[]): string[] {
  const styles = Map.groupBy(alike, ({ style }) => style);
  if (styles.size < 2) return [];
  const weight = (style: string) => (IS_RED.test(style) ? 0 : (styles.get(style)?.length ?? 0));
  const usual = alike.some(({ line }) => !line.includes(ESC)) ? "" : maxBy([...styles.keys()], weight);
  return alike.filter(({ style }) => style !== usual).map(({ line }) => line);
}

const shapeOf = (line: string) =>
  stripAnsi(line)
    .replace(/[\p{L}\p{N}_./:-]+/gu, "w")
    .replace(/\s+/g, " ")
    .trim();

/** The lines whose state only their style tells: a sign that comes in several colours, or a row that stands out. */
function toldByStyle(lines: string[], spansOf: (line: string) => Span[]): Set<string> {
  const marks = lines.flatMap((line, row) =>
    spansOf(line)
      .map(({ text, style }) => ({ line, row, style, text: text.trim() }))
      .filter(({ text, style }) => style && text && !FIGURE.test(text)),
  );
  const byText = [...Map.groupBy(marks, ({ text }) => text).values()];
  // A word that keeps coming in one style, such as a log's level, says the same without it.
  const telling = byText.filter((same) => same.length < 2 || same.some(({ style }) => style !== same[0]?.style));
  const byRow = Map.groupBy(telling.flat(), ({ row }) => row);
  const rows = lines.map((line, row) => ({
    line,
    style: [...new Set(byRow.get(row)?.map(({ style }) => style))].sort().join(";"),
  }));
  const tables = [...Map.groupBy(rows, ({ line }) => shapeOf(line)).values()].filter(
    ({ length }) => length >= MIN_ROWS,
  );
  return new Set([...byText.map((same) => same.filter(isColoured)), ...tables].flatMap(oddAmong));
}

const hasVerdict = (line: string) => reportsFailure(line) || reportsPass(line);

/**
 * Returns what takes the escapes out of a line of this text, unless they say something that its words do not. In hits
 * and patches, styles only show a line's parts.
 */
export function uncolouring(text: string, quotesFiles: boolean): (line: string) => string {
  const spansOf = spanReader();
  const told = toldByStyle(quotesFiles || !text.includes(ESC) ? [] : text.split("\n"), spansOf);
  const uncoloured = memoize((line: string) => {
    const plain = stripAnsi(line);
    if (CARRIES_TEXT.test(line.replace(OPENING_ESCAPES, ""))) return line;
    const isTold = MARKS_WORDS.test(line) || fuses(spansOf(line)) || (told.has(line) && !hasVerdict(plain));
    return isTold && !SIGNED_LINE.test(plain) ? line : plain;
  });
  return (line) => (line.includes(ESC) ? uncoloured(line) : line);
}

import { counted, isMarker, omissionMarker } from "../../../../prompt/notes.ts";
import { reportsFailure } from "../../../../reading/failures.ts";
import type { Passage } from "../../../../reading/passage.ts";
import type { StepContext } from "../../../step.ts";

/** The share of the size limit that a result past it has to come down to. */
const SHARE_OF_LIMIT = { minimal: 1, standard: 0.6, aggressive: 0.25 };
/** A cut aims lower than that, since errors and markers come on top. */
const AIM = 0.6;
const RARE_SHAPE_COUNT = 2;
const SCAN_CHARS = 1000;
const LINES_BEFORE_FAILURE = 2;
const LINES_AFTER_FAILURE = 6;
const MAX_TRACE_LINES = 60;

export interface Cut {
  /** Only a result above this size is cut. */
  limit: number;
  /** Such a result is still spared if its lossless form fits this size. */
  room: number;
  /** The size that a cut aims for. */
  budget: number;
  mark(what: string): string;
}

export function cutFor(passage: Passage, context: StepContext): Cut {
  const { intensity, maxCharsPerFileRead, maxCharsPerResult } = context.settings.rtkConfig;
  const limit = (passage.kind === "file" ? maxCharsPerFileRead : maxCharsPerResult) || Number.POSITIVE_INFINITY;
  const room = limit * SHARE_OF_LIMIT[intensity];
  return { limit, room, budget: room * AIM, mark: (what) => omissionMarker(what, passage, context) };
}

/** Adds indexes to `kept`, in the order given, until they fill `chars`. */
export function keepUpTo(kept: Set<number>, items: string[], order: Iterable<number>, chars: number): void {
  let left = chars;
  for (const at of order) {
    if (kept.has(at)) continue;
    left -= (items[at]?.length ?? 0) + 1;
    if (left < 0) return;
    kept.add(at);
  }
}

/** A banner, a title that ends in a colon, a lone path, a lone word. Each style runs on past those of other styles. */
const HEADINGS = [
  /^([=#*_─━-])[=#*_─━-]+ ?\S.*[\p{L}\d]/u,
  /^(?:##\[group\]|(?:==)?> \S|commit \w{7})/,
  /^\[[^\]]{1,80}\]$/,
  /^\S.{0,100}:$/,
  /^[\w.~-]*[/\\]\S{1,200}$/,
  /^[\p{L}._][^\s:]*$/u,
];

/** Adds the lines that kept ones stand under, lest they seem to belong to whatever was kept before them. */
export function keepHeadings(kept: Set<number>, lines: string[]): void {
  const parents: { at: number; depth: number }[] = [];
  const headings = new Map<string, number>();
  for (const [at, line] of lines.entries()) {
    const depth = line.search(/\S/);
    if (depth < 0 || isMarker(line)) continue;
    while ((parents.at(-1)?.depth ?? -1) >= depth) parents.pop();
    const start = line.slice(0, 300).trimEnd();
    for (const [style, pattern] of HEADINGS.entries()) {
      const match = pattern.exec(start);
      if (match) headings.set(`${style}${match[1] ?? ""}`, at);
    }
    if (kept.has(at)) {
      for (const above of [...headings.values(), ...parents.map((parent) => parent.at)]) kept.add(above);
    }
    parents.push({ at, depth });
  }
}

/** The failure at `at`, what led up to it, and the indented trace below it. */
function* aroundFailure(lines: string[], at: number): Generator<number> {
  for (let near = Math.max(at - LINES_BEFORE_FAILURE, 0); near < Math.min(lines.length, at + MAX_TRACE_LINES); near++) {
    if (near > at + LINES_AFTER_FAILURE && !/^\s/.test(lines[near] ?? "")) return;
    yield near;
  }
}

/** Adds every failure, and the lines around each until they fill `chars`. */
export function keepFailures(kept: Set<number>, lines: string[], chars: number, fails = reportsFailure): void {
  const failures = [...lines.keys()].filter((at) => fails(lines[at] ?? ""));
  for (const at of failures) kept.add(at);
  const around = failures.values().flatMap((at) => aroundFailure(lines, at));
  keepUpTo(kept, lines, around, chars);
}

export const backwards = (items: string[]): number[] => [...items.keys()].reverse();

/** The items whose shape is rare, rarest first. */
export function outliers(shapes: string[]): number[] {
  const groups = Map.groupBy(shapes.keys(), (at) => shapes[at]);
  return [...groups.values()]
    .filter(({ length }) => length <= RARE_SHAPE_COUNT)
    .sort((one, other) => one.length - other.length)
    .flat();
}

/** The kept items, with a marker for each gap. A gap that is shorter than its marker is shown instead. */
export function withGaps(
  items: string[],
  kept: Set<number>,
  markGap: (start: number, end: number) => string,
): string[] {
  const shown: string[] = [];
  for (let start = 0, end = 1; start < items.length; start = end++) {
    if (kept.has(start)) {
      shown.push(items[start] ?? "");
      continue;
    }
    while (end < items.length && !kept.has(end)) end++;
    const gap = items.slice(start, end);
    const note = markGap(start, end);
    if (gap.reduce((chars, item) => chars + item.length + 1, 0) > note.length) shown.push(note);
    else for (const item of gap) shown.push(item);
  }
  return shown;
}

/** Keeps both ends of a line that would fill the budget by itself. */
export function clip(line: string, length: number, { mark }: Cut): string {
  if (line.length <= length * 2) return line;
  const head = line.slice(0, length / 2).replace(/[\ud800-\udbff]$/, "");
  const tail = line.slice(-Math.ceil(length / 2)).replace(/^[\udc00-\udfff]/, "");
  return head + mark(counted(line.length - head.length - tail.length, "character")) + tail;
}

/** Also keeps the errors in a very long line, wherever in it they are. */
export function clipAroundFailures(line: string, length: number, cut: Cut): string {
  if (line.length <= length * 2) return line;
  const edge = (at: number) => ((line.codePointAt(at - 1) ?? 0) > 0xffff ? at + 1 : at);
  let shown = "";
  let from = 0;
  for (let at = 0; at < line.length; at += SCAN_CHARS / 2) {
    if (!reportsFailure(line.slice(at, at + SCAN_CHARS))) continue;
    const start = Math.max(edge(at), from);
    const end = edge(at + SCAN_CHARS);
    shown += clip(line.slice(from, start), from ? SCAN_CHARS / 4 : length / 2, cut) + line.slice(start, end);
    from = end;
  }
  return shown + clip(line.slice(from), from ? length / 2 : length, cut);
}

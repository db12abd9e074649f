import { sumBy } from "es-toolkit";
import { counted, marker } from "../../../prompt/notes.ts";
import { marksTruncation, showsFailedRun } from "../../../reading/failures.ts";
import { isNarrowRead, type Line, readLines } from "../../../reading/gutter.ts";
import type { Passage } from "../../../reading/passage.ts";
import type { Rewrite, StepContext } from "../../step.ts";
import { holdsMarker } from "./runs.ts";
import { isDistinctive } from "./signs.ts";
import { copiesIn, labelBeside, respellsLines, type Source } from "./sources.ts";
import { type Place, Visible } from "./visible.ts";

/** Below these sizes a reference would cost the reader more than it saves. */
const MIN_HIDDEN_CHARS = 400;
const MIN_HIDDEN_LINES = 6;
/** The same lines in another file are a greater surprise, so they must be worth more. */
const OTHER_FILE_FACTOR = 3;
const MIN_EDGE_LINES = 2;
const MAX_EDGE_LINES = 5;
const KEPT_END_LINES = 3;

/** Lines `start` to `end` of the passage equal the source's lines from `start + shift`. */
interface Match {
  source: Source;
  shift: number;
  start: number;
  end: number;
  chars: number;
}

const follows = (line?: Line, previous?: Line) =>
  line?.number === (previous?.number === undefined ? undefined : previous.number + 1);

/** Grows a match from one equal line, as far as the numbers on both sides run on. */
function grow(lines: Line[], at: number, floor: number, { source, line }: Place): Match {
  const shift = line - at;
  const equal = (index: number) => {
    const theirs = source.lines[index + shift];
    if (!theirs || lines[index]?.content !== theirs.content) return false;
    return !holdsMarker(theirs.raw) && !marksTruncation(theirs.raw);
  };
  const joined = (index: number) =>
    follows(lines[index], lines[index - 1]) && follows(source.lines[index + shift], source.lines[index + shift - 1]);
  const match = { source, shift, start: at, end: at, chars: 0 };
  while (equal(match.end) && (match.end === at || joined(match.end))) match.end++;
  while (match.end > at && match.start > floor && equal(match.start - 1) && joined(match.start)) match.start--;
  match.chars = charsOf(lines, match.start, match.end);
  return match;
}

function charsOf(lines: Line[], start: number, end: number): number {
  let chars = 0;
  for (let at = start; at < end; at++) chars += (lines[at]?.content.length ?? 0) + 1;
  return chars;
}

/** How many lines stay at one edge of a match: enough to find the place, and for an edit to quote across the edge. */
function edgeSize(lines: Line[], from: number, direction: 1 | -1): number {
  for (let size = 1; size < MAX_EDGE_LINES; size++) {
    const line = lines[from + direction * (size - 1)];
    if (line && isDistinctive(line)) return Math.max(size, MIN_EDGE_LINES);
  }
  return MAX_EDGE_LINES;
}

/** With all parts of the result that its source belongs to. */
type Placed = Match & { parts: Source[] };

const standsOnce = ({ parts }: Placed, sought: string | number) => sumBy(parts, (part) => copiesIn(part, sought)) === 1;

/** The number that the source shows for a line of the match, if no other line there has it. */
function numberIn(match: Placed, at: number): number | undefined {
  const number = match.source.lines[at + match.shift]?.number;
  return number !== undefined && standsOnce(match, number) ? number : undefined;
}

/** A reference names one place: by its number in the source, or by the line above it, if that stands there once. */
const canStartAt = (lines: Line[], match: Placed, at: number) =>
  numberIn(match, at) !== undefined || standsOnce(match, lines[at - 1]?.content ?? "");

/** The stretches of a match that a marker may replace. A patch's headers and the end of output stay. */
function hiddenStretches(lines: Line[], match: Placed, { kind, path }: Passage): [start: number, end: number][] {
  const isCode = kind === "file" || kind === "diff";
  const staysInPlace = (at: number) =>
    isCode ? /^(?:diff --|--- |\+\+\+ )/.test(lines[at]?.raw ?? "") : at >= lines.length - KEPT_END_LINES;
  const nameOf = (file?: string) => file?.split(/[/\\]/).at(-1);
  const isOtherFile = kind === "file" && path && match.source.path && nameOf(path) !== nameOf(match.source.path);
  const minChars = MIN_HIDDEN_CHARS * (isOtherFile ? OTHER_FILE_FACTOR : 1);
  const stretches: [number, number][] = [];
  for (let from = match.start, to = from; from < match.end; from = ++to) {
    while (to < match.end && !staysInPlace(to)) to++;
    let start = from + edgeSize(lines, from, 1);
    const end = to - edgeSize(lines, to - 1, -1);
    while (start < end && !canStartAt(lines, match, start)) start++;
    if (end - start >= MIN_HIDDEN_LINES && charsOf(lines, start, end) >= minChars) stretches.push([start, end]);
  }
  return stretches;
}

function describe(lines: Line[], start: number, end: number, match: Placed, where: string): string {
  const rangeFrom = (first?: number) => (first === undefined ? undefined : `lines ${first}-${first + end - start - 1}`);
  const [ours, theirs] = [rangeFrom(lines[start]?.number), rangeFrom(numberIn(match, start))];
  const what = ours ?? `${end - start} lines`;
  if (!theirs) return marker(`${what} here, the same as between the surrounding lines ${where}`);
  return marker(`${what} here, the same as ${theirs === ours ? "" : `${theirs} `}${where}`);
}

/** The edit that an agent has just got wrong is why it reads again. */
function followsFailedEdit({ earlier, item }: StepContext): boolean {
  for (let at = earlier.length - 1; (earlier[at]?.item.turn ?? -Infinity) >= item.turn - 1; at--) {
    const { failed, call } = earlier[at]?.item ?? {};
    if (failed && /edit|replace|patch/i.test(call?.name ?? "")) return true;
  }
  return false;
}

/** Replaces long stretches that the agent can already see by a pointer to them. */
export function referToVisible(passage: Passage, context: StepContext): Rewrite | undefined {
  const needsItsText = isNarrowRead(passage) || showsFailedRun(passage) || followsFailedEdit(context);
  if (needsItsText || respellsLines(context.changes)) return undefined;
  const lines = readLines(passage);
  const visible = new Visible(context.earlier, lines);
  if (!visible.positions.size) return undefined;
  const shown: string[] = [];
  const refersTo = new Set<number>();
  let done = 0;
  const showUpTo = (end: number) => {
    for (; done < end; done++) shown.push(lines[done]?.raw ?? "");
  };

  for (let at = 0, floor = 0; at < lines.length; at = Math.max(at + 1, floor)) {
    const line = lines[at];
    if (!line || !isDistinctive(line)) continue;
    let best: Match | undefined;
    for (const place of visible.find(line)) {
      const match = grow(lines, at, floor, place);
      if (match.chars >= (best?.chars ?? MIN_HIDDEN_CHARS)) best = match;
    }
    floor = best?.end ?? at + 1;
    const position = best && visible.positions.get(best.source);
    if (!best || !position) continue;
    const back = visible.callsBack(position.index, context.item);
    const where = `in ${labelBeside(best.source, passage.path)}${back ? `, ${counted(Math.abs(back), "call")} ${back > 0 ? "back" : "on"}` : " above"}`;
    const match = { ...best, parts: position.parts };
    for (const [start, end] of hiddenStretches(lines, match, passage)) {
      showUpTo(start);
      shown.push(describe(lines, start, end, match, where));
      refersTo.add(position.index);
      done = end;
    }
  }
  showUpTo(lines.length);
  return refersTo.size ? { text: shown.join("\n"), refersTo: [...refersTo] } : undefined;
}

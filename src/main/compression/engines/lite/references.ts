import { counted, isMarker, marker } from "../../markers.ts";
import { reportsFailure } from "../../reading/failures.ts";
import { type Line, readLines } from "../../reading/gutter.ts";
import type { Passage } from "../../reading/passage.ts";
import type { Rewrite, StepContext } from "../../step.ts";
import { History, isDistinctive, LineIndex, type Place, type Source } from "./visible.ts";

/** Below these sizes a reference would cost the reader more than it saves. */
const MIN_HIDDEN_CHARS = 400;
const MIN_HIDDEN_LINES = 6;
/** The same lines in another file are a greater surprise, so they must be worth more. */
const OTHER_FILE_FACTOR = 3;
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

/** Grows a match from one equal line. Only a file's lines may be equal under other numbers. */
function grow(lines: Line[], at: number, floor: number, { source, line }: Place, isFile: boolean): Match {
  const shift = line - at;
  const equal = (index: number) => {
    const [ours, theirs] = [lines[index], source.lines[index + shift]];
    if (!ours || !theirs || isMarker(theirs.raw)) return false;
    return isFile ? ours.content === theirs.content : ours.raw === theirs.raw;
  };
  const joined = (index: number) =>
    !isFile ||
    (follows(lines[index], lines[index - 1]) && follows(source.lines[index + shift], source.lines[index + shift - 1]));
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
function edgeSize(lines: Line[], from: number, direction: 1 | -1, least: number): number {
  for (let size = 1; size < MAX_EDGE_LINES; size++) {
    const line = lines[from + direction * (size - 1)];
    if (line && isDistinctive(line)) return Math.max(size, least);
  }
  return MAX_EDGE_LINES;
}

/** The stretches of a match that a marker may replace. Failures, a patch's headers and the end of output stay. */
function hiddenStretches(lines: Line[], match: Match, { kind, path }: Passage): [start: number, end: number][] {
  const isCode = kind === "file" || kind === "diff";
  const staysInPlace = (at: number) => {
    const raw = lines[at]?.raw ?? "";
    if (isCode) return /^(?:diff --|--- |\+\+\+ )/.test(raw);
    return kind !== "search" && kind !== "listing" && (at >= lines.length - KEPT_END_LINES || reportsFailure(raw));
  };
  const nameOf = (file?: string) => file?.split(/[/\\]/).at(-1);
  const isOtherFile = kind === "file" && path && match.source.path && nameOf(path) !== nameOf(match.source.path);
  const minChars = MIN_HIDDEN_CHARS * (isOtherFile ? OTHER_FILE_FACTOR : 1);
  const stretches: [number, number][] = [];
  for (let from = match.start, to = from; from < match.end; from = ++to) {
    while (to < match.end && !staysInPlace(to)) to++;
    const least = isCode || to < match.end || from > match.start ? 2 : 1;
    const start = from + edgeSize(lines, from, 1, least);
    const end = to - edgeSize(lines, to - 1, -1, least);
    if (end - start >= MIN_HIDDEN_LINES && charsOf(lines, start, end) >= minChars) stretches.push([start, end]);
  }
  return stretches;
}

function rangeOf(lines: Line[], start: number, end: number): string | undefined {
  const first = lines[start]?.number;
  return first === undefined ? undefined : `lines ${first}-${first + end - start - 1}`;
}

function describe(
  lines: Line[],
  start: number,
  end: number,
  { source, shift }: Match,
  where: string | undefined,
  isFile: boolean,
): string {
  const ours = isFile ? rangeOf(lines, start, end) : undefined;
  const theirs = isFile ? rangeOf(source.lines, start + shift, end + shift) : undefined;
  const what = ours ?? `${end - start} lines`;
  if (!where)
    return marker(`${what} here, the same as those that start ${source.lines.length - start - shift} lines above`);
  if (!theirs) return marker(`${what} here, the same as between the surrounding lines ${where}`);
  return marker(`${what} here, the same as ${theirs === ours ? "" : `${theirs} `}${where}`);
}

/** Replaces long stretches that the agent can already see by a pointer to them. */
export function referToVisible(passage: Passage, { earlier, segment }: StepContext): Rewrite | undefined {
  if (passage.text.length < MIN_HIDDEN_CHARS) return undefined;
  const isFile = passage.kind === "file";
  const lines = readLines(passage.text, passage.kind);
  const history = History.of(earlier);
  const sent: Source = { lines: [], label: "" };
  // Output often repeats itself. Code that does is still shown in full, where an edit will look for it.
  const ownLines = passage.kind === "shell" ? new LineIndex() : undefined;
  const refersTo = new Set<number>();
  let hides = false;
  let done = 0;
  const showUpTo = (end: number) => {
    for (const line of lines.slice(done, end)) sent.lines.push(line);
    done = end;
  };
  const whereIs = (source: Source) => {
    const position = history.positions.get(source);
    if (!position) return undefined;
    refersTo.add(position.index);
    const back = history.callNumber(segment) - position.call;
    return `in ${source.label}${back > 0 ? `, ${counted(back, "call")} back` : " above"}`;
  };

  let indexed = 0;
  let floor = 0;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    if (!line || !isDistinctive(line)) continue;
    // Short lines before this one are held back, as a match may reach over them.
    for (; ownLines && indexed < sent.lines.length; indexed++) ownLines.add(sent, indexed);
    let best: Match | undefined;
    for (const place of [...history.lines.find(line), ...(ownLines?.find(line) ?? [])]) {
      const match = grow(lines, at, floor, place, isFile);
      if (match.chars >= (best?.chars ?? MIN_HIDDEN_CHARS)) best = match;
    }
    for (const [start, end] of best ? hiddenStretches(lines, best, passage) : []) {
      if (!best) break;
      showUpTo(start);
      const raw = describe(lines, start, end, best, whereIs(best.source), isFile);
      sent.lines.push({ raw, content: raw });
      done = end;
      hides = true;
    }
    floor = best?.end ?? at + 1;
    showUpTo(floor);
    at = floor - 1;
  }
  if (!hides) return undefined;
  showUpTo(lines.length);
  return { text: sent.lines.map(({ raw }) => raw).join("\n"), rules: ["references"], refersTo: [...refersTo] };
}

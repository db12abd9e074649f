import { counted, isMarker } from "../../../../prompt/notes.ts";
import { reportsFailure } from "../../../../reading/failures.ts";
import type { Rewrite } from "../../../step.ts";
import { liftLogPrefixes } from "../../lite/log-prefixes.ts";
import { foldRuns, isCount } from "../../lite/runs.ts";
import { isSignOfTrouble } from "../builtin/trouble.ts";
import { backwards, type Cut, clipAroundFailures, keepHeadings, keepUpTo, outliers, withGaps } from "./cut.ts";

const LINES_BEFORE_FAILURE = 2;
const LINES_AFTER_FAILURE = 6;
const MAX_TRACE_LINES = 60;
const LAST_LINES = 5;
/** Of the budget: what any long line may fill, and what all of them share by their lengths. */
const LINE_SHARE = 1 / 8;
const LONG_LINES_SHARE = 0.8;
/** Whatever the settings say: folding loses less than the cut that follows. */
const MIN_RUN = 3;
/** Patches keep every line, and rows of JSON have been condensed already. */
const NOT_BY_LINE = /@@ -\d|\[pith: \d+ objects as rows/;

const shapeOf = (line: string) =>
  line
    .slice(0, 200)
    .replace(/\S*[\d/_.]\S*/g, "#")
    .trim()
    .split(/\s+/, 2)
    .join(" ");

/** The failure at `at`, what led up to it, and the indented trace below it. */
function* aroundFailure(lines: string[], at: number): Generator<number> {
  for (let near = Math.max(at - LINES_BEFORE_FAILURE, 0); near < Math.min(lines.length, at + MAX_TRACE_LINES); near++) {
    if (near > at + LINES_AFTER_FAILURE && !/^\s/.test(lines[near] ?? "")) return;
    yield near;
  }
}

/** Keeps the start, the end, every failure and the lines that are unlike the rest. */
export function programOutput(text: string, cut: Cut): Rewrite | undefined {
  if (text.length <= cut.limit || NOT_BY_LINE.test(text)) return undefined;
  const tight = foldRuns(text, MIN_RUN);
  const lifted = liftLogPrefixes(tight);
  if (lifted.text.length <= cut.room) return { ...lifted, rules: ["log-prefixes"] };
  const whole = tight.split("\n");
  const shareOf = (line: string) => (LONG_LINES_SHARE * line.length) / tight.length;
  const lines = whole.map((line) => clipAroundFailures(line, cut.budget * Math.max(shareOf(line), LINE_SHARE), cut));
  // A line that is much of the output, such as minified JSON, gets as much of the budget.
  const dominant = [...whole.keys()].filter((at) => shareOf(whole[at] ?? "") > LINE_SHARE);
  const failures = [...lines.keys()].filter((at) => reportsFailure(lines[at] ?? ""));
  const kept = new Set([...failures, ...dominant, ...backwards(lines).slice(0, LAST_LINES)]);
  keepUpTo(kept, lines, backwards(lines), cut.budget * 0.35);
  keepUpTo(kept, lines, lines.keys(), cut.budget * 0.2);
  keepUpTo(
    kept,
    lines,
    failures.values().flatMap((at) => aroundFailure(lines, at)),
    cut.limit,
  );
  keepUpTo(
    kept,
    lines,
    lines.keys().filter((at) => isSignOfTrouble(lines[at] ?? "")),
    cut.budget * 0.25,
  );
  keepUpTo(kept, lines, outliers(lines.map(shapeOf)), cut.budget * 0.25);
  // A count means nothing without the line above it.
  for (const [at, line] of lines.entries()) {
    if (isMarker(line)) kept.add(at);
    if (isCount(line)) kept.add(at - 1);
  }
  keepHeadings(kept, lines);
  const short = withGaps(lines, kept, (start, end) => cut.mark(counted(end - start, "line"))).join("\n");
  return { text: short, omits: short !== tight };
}

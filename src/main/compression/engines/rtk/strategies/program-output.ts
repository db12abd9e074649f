import { counted, isMarker } from "../../../../prompt/notes.ts";
import type { Rewrite } from "../../../step.ts";
import { liftLogPrefixes } from "../../lite/log-prefixes.ts";
import { foldRuns, isCount } from "../../lite/runs.ts";
import { isSignOfTrouble } from "../builtin/trouble.ts";
import {
  backwards,
  type Cut,
  clipAroundFailures,
  keepFailures,
  keepHeadings,
  keepUpTo,
  outliers,
  withGaps,
} from "./cut.ts";
import { type Fields, unusualRecords } from "./records.ts";

const MIN_ROWS = 100;
const MAX_FIELDS = 12;
const UNIT = /(?<=\d)[a-zA-Z%]{1,3}$/;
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

/** Lines of one shape are rows of a kind, among which a status may be rare or a figure extreme. */
function unusualLines(lines: string[], shapes: string[]): number[] {
  const kinds = [...Map.groupBy(lines.keys(), (at) => shapes[at]).values()];
  const fieldsOf = (at: number): Fields =>
    (lines[at] ?? "").split(/[\s,]+/, MAX_FIELDS).map((word, column) => [`${column}`, word.replace(UNIT, "")]);
  return kinds
    .filter(({ length }) => length >= MIN_ROWS)
    .flatMap((rows) => unusualRecords(rows.map(fieldsOf)).flatMap((row) => rows[row] ?? []));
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
  const kept = new Set([...dominant, ...backwards(lines).slice(0, LAST_LINES)]);
  keepFailures(kept, lines, cut.limit);
  keepUpTo(kept, lines, backwards(lines), cut.budget * 0.35);
  keepUpTo(kept, lines, lines.keys(), cut.budget * 0.2);
  keepUpTo(
    kept,
    lines,
    lines.keys().filter((at) => isSignOfTrouble(lines[at] ?? "")),
    cut.budget * 0.25,
  );
  const shapes = lines.map(shapeOf);
  keepUpTo(kept, lines, outliers(shapes), cut.budget * 0.25);
  keepUpTo(kept, lines, unusualLines(lines, shapes), cut.budget * 0.1);
  // A count means nothing without the line above it.
  for (const [at, line] of lines.entries()) {
    if (isMarker(line)) kept.add(at);
    if (isCount(line)) kept.add(at - 1);
  }
  keepHeadings(kept, lines);
  const short = withGaps(lines, kept, (start, end) => cut.mark(counted(end - start, "line"))).join("\n");
  return { text: short, omits: short !== tight };
}

import { reportsFailure } from "../../../../reading/failures.ts";
import { isBlank, type Line, type Parser } from "../line.ts";

const SUITE_INDENT = 2;
const TYPESCRIPT_ERROR = /\berror TS\d+: /;
const SUITE_FILE = /^ ?(?:PASS|FAIL) /;

const depthOf = ({ body }: Line) => body.length - body.trimStart().length;

/** In a tree of test names, labels the headings that have nothing but passing tests under them. */
export const labelSuiteHeadings: Parser = (lines) => {
  // Read from the end: one entry for each level of lines that still lack their heading.
  const open: { depth: number; noise?: string }[] = [];
  const inTree = treeLines(lines);
  for (const line of lines.toReversed()) {
    if (isBlank(line)) continue;
    const depth = depthOf(line);
    const children = open.splice(open.findLastIndex((level) => level.depth <= depth) + 1);
    const [level] = children;
    const headsNoise = children.length === 1 && level?.depth === depth + SUITE_INDENT;
    if (headsNoise && inTree.has(line) && !reportsFailure(line.body)) line.noise ??= level.noise;
    const siblings = open.at(-1);
    if (siblings?.depth !== depth) open.push({ depth, noise: line.noise });
    else if (!line.noise) siblings.noise = undefined;
  }
  return lines;
};

/** An indented line that a test printed looks like a heading, but a tree starts after a blank line or a file's name. */
function treeLines(lines: Line[]): Set<Line> {
  const found = new Set<Line>();
  let underFile = false;
  for (const [at, line] of lines.entries()) {
    const depth = depthOf(line);
    const previous = lines[at - 1];
    if (!depth || SUITE_FILE.test(line.body)) underFile = SUITE_FILE.test(line.body);
    else if (depth > SUITE_INDENT || underFile || (previous && isBlank(previous))) found.add(line);
  }
  return found;
}

/** Labels the indented explanation of a TypeScript error when the error before it had the same words throughout. */
export const labelRepeatedExplanations: Parser = (lines) => {
  let previous = "";
  for (const [at, { body }] of lines.entries()) {
    const start = body.search(TYPESCRIPT_ERROR);
    if (start < 0 || body.startsWith(" ")) continue;
    let end = at + 1;
    while (lines[end]?.body.startsWith("  ")) end++;
    const explanation = lines.slice(at + 1, end);
    const words = [body.slice(start), ...explanation.map((line) => line.body)].join("\n");
    if (words === previous) for (const line of explanation) line.noise = "explanations equal to the one before";
    previous = words;
  }
  return lines;
};

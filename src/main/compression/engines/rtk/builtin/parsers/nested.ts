import { reportsFailure } from "../../../../../reading/failures.ts";
import { depthOf, type Finder, type Finding, isBlank, type Line } from "../line.ts";

const SUITE_INDENT = 2;
const TYPESCRIPT_ERROR = /\berror TS\d+: /;
const SUITE_FILE = /^ ?(?:PASS|FAIL) /;

/** In a tree of test names, finds the headings that have nothing but passing tests under them. */
export const findSuiteHeadings: Finder = (lines) => {
  const findings: Finding[] = [];
  // Read from the end: one entry for each level of lines that still lack their heading.
  const open: { depth: number; noise?: string }[] = [];
  const inTree = treeLines(lines);
  for (const line of lines.toReversed()) {
    if (isBlank(line)) continue;
    const depth = depthOf(line);
    const children = open.splice(open.findLastIndex((level) => level.depth <= depth) + 1);
    const [level] = children;
    const headsNoise = children.length === 1 && level?.depth === depth + SUITE_INDENT;
    const what = headsNoise && inTree.has(line) && !reportsFailure(line.body) ? level.noise : undefined;
    if (what) findings.push({ what, lines: [line], isHeading: true });
    const noise = line.noise ?? what;
    const siblings = open.at(-1);
    if (siblings?.depth !== depth) open.push({ depth, noise });
    else if (!noise) siblings.noise = undefined;
  }
  return findings;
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

/** Finds the indented explanation of a TypeScript error when the error before it had the same words throughout. */
export const findRepeatedExplanations: Finder = (lines) => {
  const findings: Finding[] = [];
  let previous = "";
  for (const [at, { body }] of lines.entries()) {
    const start = body.search(TYPESCRIPT_ERROR);
    if (start < 0 || body.startsWith(" ")) continue;
    let end = at + 1;
    while (lines[end]?.body.startsWith("  ")) end++;
    const explanation = lines.slice(at + 1, end);
    const words = [body.slice(start), ...explanation.map((line) => line.body)].join("\n");
    if (words === previous) findings.push({ what: "explanations equal to the one before", lines: explanation });
    previous = words;
  }
  return findings;
};

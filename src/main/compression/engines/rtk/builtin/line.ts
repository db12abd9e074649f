import { SPELLED_COLOUR } from "../../lite/log-prefixes.ts";

/** A line of output on its way through the built-in filters. */
export interface Line {
  text: string;
  /** What the tool itself printed: no CI job's or task runner's prefix, no terminal's padding. Patterns match this. */
  body: string;
  /** The job or task that its prefix names. */
  task?: string;
  /** What kind of noise it is, such as "passing tests". A line without one always stays. */
  noise?: string;
}

/** One item of noise, such as a passing test with the lines that belong to it. */
export interface Finding {
  what: string;
  lines: Line[];
  /** The pattern that found it. Findings of one pattern can be compared. */
  pattern?: RegExp;
  isHeading?: boolean;
}

/** Sees the labels of the finders that ran before it. */
export type Finder = (lines: Line[]) => Finding[];

/** No noise is this long. Patterns never see longer lines, which bounds the cost of each attempt. */
const LONGEST_MATCHED = 600;

const RUNNER_PREFIXES = [
  /([^\t]{1,200}\t[^\t]{1,200}\t)?\ufeff?\d{4}-\d\d-\d\dT[\d:]{8}\.\d{7}Z/, // GitHub Actions
  /([@\w/.-]{1,80}:[a-z][\w:-]{0,40}):/, // Turborepo
  /(#\d{1,3}) \d{1,5}\.\d{1,3}/, // BuildKit
  / {2}([\w.-]{1,60}) –/, // hk
];
const RUNNER_PREFIX = new RegExp(`^(?:${RUNNER_PREFIXES.map(({ source }) => source).join("|")})(?: |\r?$)`);

export function lineOf(text: string): Line {
  const prefix = RUNNER_PREFIX.exec(text);
  if (!prefix) return { text, body: text.trimEnd() };
  const body = text.slice(prefix[0].length).replace(SPELLED_COLOUR, "").trimEnd();
  return { text, body, task: prefix.slice(1).join("") };
}

export const isMatchable = (text: string): boolean => text.length <= LONGEST_MATCHED;

export const isBlank = ({ body }: Line): boolean => !body;

export const isContent = (line: Line): boolean => !line.noise && !isBlank(line);

export const depthOf = ({ body }: Line): number => body.length - body.trimStart().length;

export function keep(lines: Iterable<Line>): void {
  for (const line of lines) line.noise = undefined;
}

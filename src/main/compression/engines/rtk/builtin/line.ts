import { SPELLED_COLOUR } from "../../lite/log-prefixes.ts";

/** A line of output on its way through a built-in filter. */
export interface Line {
  text: string;
  /** What the tool itself printed: no CI job's or task runner's prefix, no terminal's padding. Patterns match this. */
  body: string;
  /** What kind of noise it is, such as "passing tests". A line without one always stays. */
  noise?: string;
}

/** Returns the marker for something that a parser leaves out. Absent when the agent asked for all of the content. */
export type LeaveOut = (what: string) => string;

/** Labels noise, or says the same in fewer characters, where a pattern for single lines cannot. */
export type Parser = (lines: Line[], leaveOut?: LeaveOut) => Line[];

/** No noise is this long. Patterns never see longer lines, which bounds the cost of each attempt. */
const LONGEST_MATCHED = 600;

const RUNNER_PREFIXES = [
  /(?:[^\t]{1,200}\t[^\t]{1,200}\t)?\ufeff?\d{4}-\d\d-\d\dT[\d:]{8}\.\d{7}Z/, // GitHub Actions
  /[@\w/.-]{1,80}:[a-z][\w:-]{0,40}:/, // Turborepo
  /#\d{1,3} \d{1,5}\.\d{1,3}/, // BuildKit
];
const RUNNER_PREFIX = new RegExp(`^(?:${RUNNER_PREFIXES.map(({ source }) => source).join("|")})(?: |$)`);

export function lineOf(text: string): Line {
  const body = text.replace(RUNNER_PREFIX, "");
  return { text, body: (body === text ? body : body.replace(SPELLED_COLOUR, "")).trimEnd() };
}

export const isMatchable = (text: string): boolean => text.length <= LONGEST_MATCHED;

export const isBlank = ({ body }: Line): boolean => !body.trim();

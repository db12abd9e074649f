/** A line of output on its way through a built-in filter. */
export interface Line {
  text: string;
  /** What kind of noise it is, such as "passing tests". A line without one always stays. */
  noise?: string;
}

/** Labels noise, or says the same in fewer characters, where a pattern for single lines cannot. */
export type Parser = (lines: Line[]) => Line[];

/** No noise is this long. Patterns never see longer lines, which bounds the cost of each attempt. */
const LONGEST_MATCHED = 500;

export const isMatchable = (text: string): boolean => text.length <= LONGEST_MATCHED;

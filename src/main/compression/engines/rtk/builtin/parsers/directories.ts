import { isBlank, type Line, type Parser } from "../line.ts";

const CHANGE = /^g?make(?:\[\d+\])?: (?:Entering|Leaving) directory /;

/** The paths in a message are relative to where make was, so the last change of directory before one stays. */
export const keepDirectoryOfMessages: Parser = (lines) => {
  let change: Line | undefined;
  for (const line of lines) {
    if (CHANGE.test(line.body)) change = line;
    else if (change && !line.noise && !isBlank(line)) change.noise = undefined;
  }
  return lines;
};

import { isMarker, marker } from "../prompt/notes.ts";
import type { Passage } from "./passage.ts";

const GUTTERS = {
  client: /^ {0,8}(\d{1,9})(?:\t|→|: | ?\| )/,
  // `nl` and `cat -n` right-align in six columns, which a chain's other files do not.
  command: /^(?=[ \d]{6}\t) +(\d+)\t/,
};
/** Forms that a file's own first column does not take. */
const PLAINLY_A_GUTTER = /^(?: {1,8}\d+\t| {0,8}\d+→| {0,8}\d+ \| |0\d{4}\| ).*\n {0,8}\d+(?:\t|→| ?\| )/m;

/** Opens a read whose gutter was thinned. */
export const THINNED_NOTE = marker("only every 10th line is numbered; the others are exact from their first column");

/** A line of a result, apart from its number in the file. */
export interface Line {
  raw: string;
  content: string;
  number?: number;
}

export const showsGutter = (text: string): boolean => PLAINLY_A_GUTTER.test(text.slice(0, 2000));

/** Numbers that neither the client nor a command added are the text's own, such as a column of ids. */
export function readLines({ text, numberedBy }: Pick<Passage, "text" | "numberedBy">): Line[] {
  let thinned = false;
  let previous: number | undefined;
  return text.split("\n").map((raw) => {
    const match = numberedBy && GUTTERS[numberedBy].exec(raw);
    const line: Line = match
      ? { raw, content: raw.slice(match[0].length), number: Number(match[1]) }
      : { raw, content: raw };
    thinned ||= raw === THINNED_NOTE;
    if (thinned && previous !== undefined && !isMarker(raw)) line.number ??= previous + 1;
    previous = line.number;
    return line;
  });
}

const MAX_NARROW_LINES = 80;
const FIRST_NUMBER = /^ {0,8}(\d{1,9})(?:\t|→|: | ?\| )/m;

/** A read of one part of a file, which is how an agent prepares an edit. */
export function isNarrowRead({ text, kind, ranges }: Passage): boolean {
  if (kind !== "file") return false;
  const parts = ranges || Number(Number(FIRST_NUMBER.exec(text.slice(0, 2000))?.[1]) > 1);
  return parts > 0 && text.trimEnd().split("\n", parts * MAX_NARROW_LINES + 1).length <= parts * MAX_NARROW_LINES;
}

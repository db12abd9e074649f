import { isMarker, marker } from "../markers.ts";

const READ_GUTTER = /^ {0,8}(\d{1,9})(?:\t|→|: |\| )/;
const SEARCH_GUTTER = /^(\d{1,9})[:-]/;

/** Opens a read whose gutter was thinned. */
export const THINNED_NOTE = marker("only every 10th line is numbered; the others are exact from their first column");

/** A line of a result, apart from its number in the file. */
export interface Line {
  raw: string;
  content: string;
  number?: number;
}

function readLine(raw: string, gutter = READ_GUTTER): Line {
  const match = gutter.exec(raw);
  return match ? { raw, content: raw.slice(match[0].length), number: Number(match[1]) } : { raw, content: raw };
}

export function readLines(text: string, kind: string): Line[] {
  const raws = text.split("\n");
  if (kind === "search") return raws.map((raw) => readLine(raw, SEARCH_GUTTER));
  if (kind !== "file") return raws.map((raw) => ({ raw, content: raw }));
  let thinned = false;
  let previous: number | undefined;
  return raws.map((raw) => {
    const line = readLine(raw);
    thinned ||= raw === THINNED_NOTE;
    if (thinned && previous !== undefined && !isMarker(raw)) line.number ??= previous + 1;
    previous = line.number;
    return line;
  });
}

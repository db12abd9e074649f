import { counted } from "../../../markers.ts";
import { isBlank, type Line } from "./line.ts";

/** A cut must save this many characters beyond its marker, or the agent is better off with the lines. */
const LEAST_SAVING = 100;

/** Neighbouring lines of noise, with the blank lines between them. */
interface Run {
  start: number;
  lines: Line[];
}

function runsOf(lines: Line[]): Run[] {
  // Where a log stops, the last line shows how far the command got.
  const end = lines.findLastIndex((line) => !isBlank(line));
  const runs: Run[] = [];
  let first = -1;
  let last = -1;
  for (const [at, line] of lines.entries()) {
    if (line.noise && at < end) {
      if (first < 0) first = at;
      last = at;
    } else if (first >= 0 && !isBlank(line)) {
      runs.push({ start: first, lines: lines.slice(first, last + 1) });
      first = -1;
    }
  }
  return runs;
}

/**
 * Puts a marker in place of each run of noise. Runs that are too short for a marker each share one, at the first of
 * them; if even that does not pay, they stay.
 */
export function omitNoise(lines: Line[], mark: (what: string) => string): { texts: string[]; dropped: number } {
  const texts: (string | undefined)[] = lines.map(({ text }) => text);
  let dropped = 0;
  const tryCut = (runs: Run[]): boolean => {
    const noise = runs.flatMap((run) => run.lines);
    const kinds = [...new Set(noise.flatMap((line) => line.noise ?? []))].join(" and ");
    const marker = mark(`${counted(noise.length, "line")} of ${kinds}${runs.length > 1 ? ", here and below," : ""}`);
    const size = noise.reduce((sum, { text }) => sum + text.length + 1, 0);
    if (!runs[0] || size < marker.length + LEAST_SAVING) return false;
    for (const run of runs) texts.fill(undefined, run.start, run.start + run.lines.length);
    texts[runs[0].start] = marker;
    dropped += noise.length;
    return true;
  };
  tryCut(runsOf(lines).filter((run) => !tryCut([run])));
  return { texts: texts.filter((text) => text !== undefined), dropped };
}

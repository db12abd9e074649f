import { counted } from "../../../../prompt/notes.ts";
import { isContent, type Line } from "./line.ts";

/** A cut must save this many characters beyond its marker, or the agent is better off with the lines. */
const LEAST_SAVING = 100;

/** Puts a marker in place of each run of noise, with the blank lines inside it. */
export function omitNoise(lines: Line[], mark: (what: string) => string): { text: string; dropped: Set<Line> } {
  const texts: string[] = [];
  const dropped = new Set<Line>();
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    for (let at = start, line = lines[at]; lines[start]?.noise && line && !isContent(line); line = lines[++at]) {
      if (line.noise) end = at + 1;
    }
    const run = lines.slice(start, end);
    const kinds = [...new Set(run.flatMap((line) => line.noise ?? []))].join(" and ");
    const marker = kinds && mark(`${counted(run.length, "line")} of ${kinds}`);
    const size = run.reduce((sum, { text }) => sum + text.trimEnd().length + 1, 0);
    const pays = marker && size >= marker.length + LEAST_SAVING;
    if (pays) texts.push(marker);
    for (const line of run) {
      if (pays) dropped.add(line);
      else texts.push(line.text);
    }
  }
  return { text: texts.join("\n"), dropped };
}

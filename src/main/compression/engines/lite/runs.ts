import { marker } from "../../../prompt/notes.ts";

const MIN_SAVING = 20;

/** Two texts with the same marker in them may differ in what it stands for, so they are never called equal. */
export const holdsMarker = (text: string): boolean => text.includes("[pith: ");

export const isCount = (line: string): boolean => line.startsWith("[pith: the line above, ");

/** Turns each run of `minRun` or more identical lines into one line and a count. */
export function foldRuns(text: string, minRun: number): string {
  const lines = text.split("\n");
  const folded: string[] = [];
  for (let start = 0, end = 0; start < lines.length; start = end) {
    const line = lines[start] ?? "";
    while (lines[end] === line) end++;
    const count = end - start;
    const note =
      count >= minRun && line.trim() && !holdsMarker(line) ? marker(`the line above, ${count} times in all`) : "";
    if (note && (count - 1) * (line.length + 1) >= note.length + MIN_SAVING) folded.push(line, note);
    else for (let copy = 0; copy < count; copy++) folded.push(line);
  }
  return folded.join("\n");
}

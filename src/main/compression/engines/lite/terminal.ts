import stripAnsi from "strip-ansi";
import { reportsFailure } from "../../reading/failures.ts";
import type { Passage } from "../../reading/passage.ts";

const ESC = "\x1b";
const BACKSPACE = "\b";
const CURSOR_UP = new RegExp(`${ESC}\\[(\\d{0,3})[AF]`, "g");
const ERASE = new RegExp(`${ESC}\\[[0-2]?[JK]`);
const CURSOR_DOWN = new RegExp(`${ESC}\\[\\d{0,3}[BE]`);
const ASKS_FOR_COLOUR = /--colou?r(?![= ]never)|color\.\w+=always|--pretty\s/;
const PROGRESS = /\d ?%|\d\/\d|[\u2800-\u28ff\u2580-\u259f━]|[[|][=#]{3}|===>|^[=#]+$|^\s*[|/\\-]?\s*$/;

const lettersOf = (frame: string) => frame.slice(0, 60).replace(/\P{L}/gu, "");

/** A backspace moves the cursor, and what follows is drawn over the line. */
function overstruck(frame: string): string {
  const cells: string[] = [];
  let cursor = 0;
  for (const char of frame) {
    if (char === BACKSPACE) cursor = Math.max(cursor - 1, 0);
    else cells[cursor++] = char;
  }
  const shown = cells.join("");
  return reportsFailure(frame) && !reportsFailure(shown) ? frame.replaceAll(BACKSPACE, "") : shown;
}

/** A carriage return also ends lines in old files, so a frame goes only if it looks like progress. */
function lastFrames(line: string): string {
  const ending = line.endsWith("\r") ? "\r" : "";
  const frames = line.split("\r").filter((frame) => frame.trim());
  const isRedrawn = (frame: string, next?: string) =>
    next !== undefined &&
    (PROGRESS.test(frame.trim()) || (lettersOf(frame) === lettersOf(next) && !/[,;\t]\S/.test(frame))) &&
    !reportsFailure(frame);
  return frames.filter((frame, at) => !isRedrawn(frame, frames[at + 1])).join("\n") + ending;
}

/** The text that a terminal would be left showing, and any error that it drew over. */
function plainText(text: string): string {
  if (!text.includes(ESC) && !text.includes(BACKSPACE) && !/\r(?!\n)/.test(text)) return text;
  const lines: string[] = [];
  let erasableFrom = 0;
  for (const raw of text.split("\n")) {
    if (ERASE.test(raw) && !CURSOR_DOWN.test(raw)) {
      let up = 0;
      for (const [, count] of raw.matchAll(CURSOR_UP)) up += Number(count || 1);
      const erased = lines.splice(Math.max(erasableFrom, lines.length - up));
      for (const line of erased.filter(reportsFailure)) erasableFrom = lines.push(line);
    }
    const plain = stripAnsi(raw);
    const line = plain.includes(BACKSPACE) ? plain.split("\r").map(overstruck).join("\r") : plain;
    lines.push(line.slice(0, -1).includes("\r") ? lastFrames(line) : line);
  }
  return lines.join("\n");
}

/** In hits and patches an escape belongs to the file, unless the command asked for colour. */
export function withoutEscapes({ text, kind, commandLine }: Passage): string {
  if (kind === "file" || kind === "prose") return text;
  if (kind !== "search" && kind !== "diff") return plainText(text);
  const isColoured = ASKS_FOR_COLOUR.test(commandLine ?? "") || text.includes(`${ESC}[1mdiff --git `);
  return isColoured ? stripAnsi(text) : text;
}

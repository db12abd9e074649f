import { reportsFailure } from "../../../reading/failures.ts";
import type { Passage } from "../../../reading/passage.ts";
import type { Rewrite } from "../../step.ts";
import { ESC, isWordDiff, uncolouring } from "./colour.ts";

export const REDRAWS = "progress that was drawn over";

const BACKSPACE = "\b";
const CURSOR_UP = new RegExp(`${ESC}\\[(\\d{0,3})[AF]`, "g");
const ERASE = new RegExp(`${ESC}\\[[0-2]?[JK]`);
const TO_FIRST_COLUMN = new RegExp(`${ESC}\\[[01]?G`);
const CURSOR_DOWN = new RegExp(`${ESC}\\[\\d{0,3}[BE]`);
const ASKS_FOR_COLOUR = /--colou?r(?![= ]never)|color\.\w+=always|--pretty\s/;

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

const SPINNER = /(?:^| )[\u2800-\u28ff](?: |$)|^[|/\\-]?$/;
const BAR = /[\u2580-\u259f━]|[[|][=#]{3}|==>|^[=#]+$/;
const STEP = /\d+(?:\.\d+)? ?%|\d+\/(\d+)(?![/\d])/;
/** As in `[3/40]`, or after a bar. */
const TOTAL = /[[(\]] {0,4}\d+\/(\d+)(?![/\d])/;
const FIELDS = /[,;\t|]\S/;

const wordsOf = (frame: string) => frame.match(/(?<![\d\p{L}])\p{L}+/gu)?.join() ?? "";

function advances(frame: string, next: string): boolean {
  const [step, nextStep] = [STEP.exec(frame), STEP.exec(next)];
  if (!step || !nextStep || step[1] !== nextStep[1] || FIELDS.test(frame)) return false;
  const hasSameLabel = frame.slice(0, step.index).trim() === next.slice(0, nextStep.index).trim();
  return hasSameLabel && Number.parseFloat(step[0]) <= Number.parseFloat(nextStep[0]);
}

/**
 * A carriage return also ends the lines of old files, so a frame goes only if the next one carries on from it: towards
 * the same total, or in the same words.
 */
function isRedrawn(frame: string, next?: string): boolean {
  if (next === undefined || reportsFailure(frame)) return false;
  if (SPINNER.test(frame.trim())) return true;
  const [total, words] = [TOTAL.exec(frame)?.[1], wordsOf(frame)];
  const carriesOn = words === wordsOf(next) || (total !== undefined && total === TOTAL.exec(next)?.[1]);
  if (!BAR.test(frame.trim())) return carriesOn && advances(frame, next);
  // A bar beside figures that are no share of a total is a row of a chart.
  return (!words || carriesOn) && (STEP.test(frame) || !/\d/.test(frame));
}

function lastFrames(line: string): string {
  const frames = line.split("\r").filter((frame) => frame.trim());
  const kept = frames.filter((frame, at) => !isRedrawn(frame, frames[at + 1]));
  // Rows of figures may rise by chance, but most frames of a meter do.
  return kept.length * 2 > frames.length ? line : kept.join("\r") + (line.endsWith("\r") ? "\r" : "");
}

/** The text that a terminal would be left showing, and any error that it drew over. */
function drawn(text: string, uncoloured: (line: string) => string): string {
  const lines: string[] = [];
  let erasableFrom = 0;
  for (const raw of text.split("\n")) {
    if (ERASE.test(raw) && !CURSOR_DOWN.test(raw)) {
      let up = 0;
      for (const [, count] of raw.matchAll(CURSOR_UP)) up += Number(count || 1);
      const erased = lines.splice(Math.max(erasableFrom, lines.length - up));
      for (const line of erased.filter(reportsFailure)) erasableFrom = lines.push(line);
    }
    const frames = raw.split(TO_FIRST_COLUMN).map(uncoloured);
    const plain = frames.filter(Boolean).join("\r");
    const line = plain.includes(BACKSPACE) ? plain.split("\r").map(overstruck).join("\r") : plain;
    lines.push(line.slice(0, -1).includes("\r") ? lastFrames(line) : line);
  }
  return lines.join("\n");
}

/** In hits and patches an escape belongs to the file, unless the command asked for colour. */
export function withoutEscapes(passage: Passage): Rewrite {
  const { text, kind, commandLine = "" } = passage;
  const quotesFiles = kind === "search" || kind === "diff";
  const isTerminals = quotesFiles
    ? ASKS_FOR_COLOUR.test(commandLine) || text.includes(`${ESC}[1mdiff --git `)
    : kind !== "file" && kind !== "prose";
  const hasControls = text.includes(ESC) || text.includes(BACKSPACE) || /\r(?!\n)/.test(text);
  if (!isTerminals || !hasControls || isWordDiff(passage)) return { text };
  const uncoloured = uncolouring(text, quotesFiles);
  const plain = text.split("\n").map(uncoloured).join("\n");
  const shown = quotesFiles ? plain : drawn(text, uncoloured);
  return { text: shown, removed: [...(plain === text ? [] : ["colour"]), ...(shown === plain ? [] : [REDRAWS])] };
}

import stripAnsi from "strip-ansi";
import { spell } from "../../../reading/classify.ts";
import { reportsFailure } from "../../../reading/failures.ts";
import type { Passage } from "../../../reading/passage.ts";
import type { Rewrite } from "../../step.ts";

export const REDRAWS = "progress that was drawn over";

const ESC = "\x1b";
const BACKSPACE = "\b";
const CURSOR_UP = new RegExp(`${ESC}\\[(\\d{0,3})[AF]`, "g");
const ERASE = new RegExp(`${ESC}\\[[0-2]?[JK]`);
const TO_FIRST_COLUMN = new RegExp(`${ESC}\\[[01]?G`);
const CURSOR_DOWN = new RegExp(`${ESC}\\[\\d{0,3}[BE]`);
const OPENING_ESCAPES = new RegExp(`^(?:${ESC}\\[[\\d;?]{0,20}[A-Za-z])+`);
const ASKS_FOR_COLOUR = /--colou?r(?![= ]never)|color\.\w+=always|--pretty\s/;

const sgr = (codes: string) => `${ESC}\\[(?:[\\d;]{0,20};)?(?:${codes})(?:;[\\d;]{0,20})?m`;
const [RED, GREEN] = [sgr("[349]1|101"), sgr("[349]2|102")];
const SPAN = `[^${ESC}\\n]{1,200}(?:${ESC}\\[[\\d;]{0,20}m){0,3}`;
/** Old and new words side by side, or struck-out ones: only the escapes tell them from the rest of the line. */
const MARKS_WORDS = new RegExp(`${RED}${SPAN} ?${GREEN}[^${ESC}\\s]|${GREEN}${SPAN}${RED}[^${ESC}\\s]|${ESC}\\[9m`);
const RED_OR_GREEN = new RegExp(`(?:${RED}|${GREEN})[^${ESC}]`);
const DIFFS_BY_COLOUR = /color-words|word-diff[= ]color|\b(?:d?wdiff|difft|icdiff|delta)\b/;
/** An alias or a script may print a comparison that has no hunks. */
const MAY_COMPARE = /^git |diff|compar/i;
/** A line of a patch that says by itself what became of it, or a row of its summary. */
const SIGNED_LINE = /^[ *|/\\]{0,20}[-+<>]|\| +\d+ [-+]+$|^[ *|/\\]{0,20}commit [\da-f]{7}/;

const WORD_DIFF_SHARE = 0.1;

const marksWords = (line: string) => MARKS_WORDS.test(line) && !SIGNED_LINE.test(stripAnsi(line));

/** In a word diff, a word that was only added or only removed has nothing but its colour to say so. */
function isWordDiff({ text, kind, commands, commandLine = "" }: Passage): boolean {
  if (DIFFS_BY_COLOUR.test(commandLine)) return true;
  const compares = commands.length > 0 && commands.every((command) => MAY_COMPARE.test(spell(command)));
  let hunkEnd = kind === "diff" || compares ? Infinity : 0;
  let [coloured, marked] = [0, 0];
  for (const [at, line] of text.split("\n").entries()) {
    const [hunk, length = 1] = /@@ -[\d,]+ \+\d+(?:,(\d+))? @@/.exec(line) ?? [];
    if (hunk) hunkEnd = Math.max(hunkEnd, at + 1 + Number(length));
    if (hunk || !RED_OR_GREEN.test(line) || SIGNED_LINE.test(stripAnsi(line))) continue;
    if (at < hunkEnd) return true;
    coloured++;
    if (marksWords(line)) marked++;
  }
  return marked > 0 && marked >= coloured * WORD_DIFF_SHARE;
}

/** A move of the cursor that parts two values, or a link's address. */
const CARRIES_TEXT = new RegExp(
  `${ESC}\\[(?:\\d{0,3}C|(?:[2-9]|\\d{2,3})G|\\d{1,3};\\d{1,3}H)|${ESC}\\]8;[^;]{0,100};\\w`,
);
const spanOf = (colour: string) => new RegExp(`${colour}([^${ESC}\\n]{1,40})`, "g");
const [RED_SPAN, GREEN_SPAN] = [spanOf(RED), spanOf(GREEN)];

const spansIn = (text: string, colour: RegExp) =>
  text.matchAll(colour).flatMap(([, span]) => (span?.trim() ? [span.trim()] : []));

/** Returns what takes the escapes out of a line of this text, unless they say something that its words do not. */
function uncolouring(text: string): (line: string) => string {
  const green = new Set(spansIn(text, GREEN_SPAN));
  // The same sign or word in red and in green, as in a list of services.
  const marksStatus = (line: string, plain: string) =>
    spansIn(line, RED_SPAN).some((span) => green.has(span)) && !SIGNED_LINE.test(plain) && !reportsFailure(plain);
  return (line) => {
    if (!line.includes(ESC)) return line;
    const plain = stripAnsi(line);
    const carriesText = CARRIES_TEXT.test(line.replace(OPENING_ESCAPES, ""));
    return marksWords(line) || carriesText || marksStatus(line, plain) ? line : plain;
  };
}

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
  return BAR.test(frame.trim()) ? !words || carriesOn : carriesOn && advances(frame, next);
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
  const uncoloured = uncolouring(text);
  const plain = text.split("\n").map(uncoloured).join("\n");
  const shown = quotesFiles ? plain : drawn(text, uncoloured);
  return { text: shown, removed: [...(plain === text ? [] : ["colour"]), ...(shown === plain ? [] : [REDRAWS])] };
}

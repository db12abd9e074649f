import { protectedSpans } from "../../protected.ts";

/** Spaces may be the very point of a compared or quoted line, and a tab at the end is an empty field. */
const QUOTES_TEXT = /^\s*(?:[-+<>|│]|E |\d+ *[|│:\t→])|\t\r?$/;
/** A failed comparison prints both values, which may differ in nothing but their spaces and blank lines. */
export const COMPARES = /\b(?:want(?:ed)?|got|expected|actual|received) ?[:=]|\bexpected\b.{0,200}\b(?:got|was)\b/i;

function collapse(text: string, isKept: (line: string, start: number) => boolean): string {
  const lines: string[] = [];
  let start = 0;
  let afterBlank = false;
  for (const line of text.split("\n")) {
    const kept = isKept(line, start);
    const trimmed = line.trimEnd();
    start += line.length + 1;
    if (kept) lines.push(line);
    else if (trimmed || !afterBlank || start > text.length) lines.push(line.endsWith("\r") ? `${trimmed}\r` : trimmed);
    afterBlank = !kept && !trimmed;
  }
  return lines.join("\n");
}

const hasSlack = (text: string) => /[ \t]\r?(?:\n|$)|\n\r?\n\r?\n/.test(text);

/** A command may print code, so the empty lines after an indented one stay. */
export function collapseOutput(text: string): string {
  if (!hasSlack(text)) return text;
  let inCode = false;
  return collapse(text, (line) => {
    if (line.trim()) inCode = /^(?:\t| {4})/.test(line);
    return (inCode && /^\r?$/.test(line)) || QUOTES_TEXT.test(line);
  });
}

/** Code is often pasted without a fence, so indented lines and the blank lines after them stay as well. */
export function collapseProse(text: string): string {
  if (!hasSlack(text)) return text;
  const spans = protectedSpans(text);
  let next = 0;
  let inCode = false;
  return collapse(text, (line, start) => {
    const end = start + line.length;
    while ((spans[next]?.end ?? end) < end) next++;
    if (line.trim()) inCode = /^(?:\t| {2})|^[-+]\S|^@@ /.test(line);
    return inCode || (spans[next]?.start ?? Number.POSITIVE_INFINITY) <= end;
  });
}

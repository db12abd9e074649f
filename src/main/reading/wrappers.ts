import type { Output } from "../agents/profile.ts";
import type { ToolCall } from "../prompt/item.ts";
import { type Origin, passageOf } from "./classify.ts";
import { CONVENTIONS, isKnownAs } from "./conventions.ts";
import type { Part } from "./passage.ts";

const FOOT_CHARS = 600;
const WRAPPERS = CONVENTIONS.flatMap(({ wrappers = [] }) => wrappers);
const OPENERS = CONVENTIONS.flatMap(({ results }) => results ?? []);

function openByPattern(text: string): (string | Output)[] {
  for (const { head, foot, numberedBy } of WRAPPERS) {
    const opening = head.exec(text);
    if (!opening) continue;
    const rest = text.slice(opening[0].length);
    const closing = foot?.exec(rest.slice(-FOOT_CHARS));
    if (foot && !closing) continue;
    const end = closing?.[0] ?? "";
    const code = opening.groups?.code ?? closing?.groups?.code;
    return [opening[0], { text: rest.slice(0, rest.length - end.length), code, numberedBy }, end];
  }
  return [{ text }];
}

/** Parts a result from the text that its client put around it. */
export function unwrap(result: string, origin: Origin, call?: ToolCall): Part[] {
  const { open = openByPattern } = OPENERS.find(({ tool }) => call && tool.test(call.name)) ?? {};
  return open(result, origin.kind === "file", typeof call?.input === "string" ? call.input : "").map((part) => {
    if (typeof part === "string") return part;
    const { text, code, numberedBy = origin.numberedBy } = part;
    return passageOf({ ...origin, numberedBy, failed: code === undefined ? origin.failed : Number(code) !== 0 }, text);
  });
}

/** A result whose call is unknown, opened if its client may have packed its lines into one of JSON. */
export const unpacked = (result: string): string =>
  OPENERS.reduce((text, { open }) => open(text, false, "").flatMap(textOf).join("\n"), result);

const textOf = (part: string | Output) => (typeof part === "string" ? [] : part.text);

/** The lines of wrapper text that say how a command ended, or that it still runs. */
export const statusLinesOf = (frame: string): string[] =>
  frame.split(/\r?\n/).filter((line) => isKnownAs("statusLine", line));

const REMINDER_START = "<system-reminder>";
const REMINDER_END = "</system-reminder>";

export const isReminder = (frame: string): boolean => frame.includes(REMINDER_START);

/** Clients put reminders before and after a text, with blank lines between. One in its middle is part of it. */
export function splitReminders(text: string): [before: string, body: string, after: string] {
  let body = text;
  while (body.trimStart().startsWith(REMINDER_START) && body.includes(REMINDER_END)) {
    body = body.slice(body.indexOf(REMINDER_END) + REMINDER_END.length).replace(/^\n{1,2}/, "");
  }
  const start = text.length - body.length;
  while (body.trimEnd().endsWith(REMINDER_END)) {
    const opening = body.lastIndexOf(`\n${REMINDER_START}`);
    if (opening < 0) break;
    body = body.slice(0, body[opening - 1] === "\n" ? opening - 1 : opening);
  }
  return [text.slice(0, start), body, text.slice(start + body.length)];
}

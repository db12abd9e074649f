import { type Origin, passageOf } from "./classify.ts";
import { failing } from "./codex.ts";
import type { Part } from "./passage.ts";

interface Wrapper {
  head: RegExp;
  /** Tried on the end of the text. The group `code` of either pattern is the exit status. */
  foot?: RegExp;
  numberedBy?: "client";
}

const FOOT_CHARS = 600;

const WRAPPERS: Wrapper[] = [
  // Claude Code
  { head: /^(?:Error: )?Exit code (?<code>\d+)\n/ },
  { head: /^<persisted-output>\n.*\n\nPreview .*\n/, foot: /\n(?:\.\.\.\n)?<\/persisted-output>\s*$/ },
  // OpenCode
  {
    head: /^<path>.*<\/path>\n<type>file<\/type>\n<content>\n?/,
    foot: /(?:\n\n\(.*\))?\n<\/content>\s*$/,
    numberedBy: "client",
  },
  { head: /^<file>\n/, foot: /(?:\n\n\(.*\))?\n<\/file>\s*$/, numberedBy: "client" },
  { head: /^\.\.\.output truncated\.\.\.\n+.*\n+/ },
  // Gemini CLI
  {
    head: /^<untrusted_context>\n(?:Output: )?/,
    foot: /(?:\nExit Code: (?<code>-?\d+))?(?:\n(?:Signal|Background PIDs|Process Group PGID): .*)*\n<\/untrusted_context>\s*$/,
  },
  // mini-swe-agent
  { head: /^<returncode>(?<code>-?\d+)<\/returncode>\n<output>\n/, foot: /<\/output>\s*$/ },
  { head: /^<returncode>(?<code>-?\d+)<\/returncode>\n/ },
  // pi
  { head: /^/, foot: /\n\n(?:Command exited with code (?<code>\d+)|\[Showing lines .*\])$/ },
];

/** Parts a result from the text that its client put around it. */
export function unwrap(text: string, origin: Origin): Part[] {
  for (const { head, foot, numberedBy = origin.numberedBy } of WRAPPERS) {
    const opening = head.exec(text);
    if (!opening) continue;
    const rest = text.slice(opening[0].length);
    const closing = foot?.exec(rest.slice(-FOOT_CHARS));
    if (foot && !closing) continue;
    const end = closing?.[0] ?? "";
    const code = opening.groups?.code ?? closing?.groups?.code;
    return [
      opening[0],
      passageOf(failing({ ...origin, numberedBy }, code), rest.slice(0, rest.length - end.length)),
      end,
    ];
  }
  return [passageOf(origin, text)];
}

const REMINDER_START = "<system-reminder>";
const REMINDER_END = "</system-reminder>";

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

import { parseObject } from "./calls.ts";
import { type Origin, passageOf } from "./classify.ts";
import type { Part } from "./passage.ts";

const EXEC_HEADER =
  /^(?:Command: [\s\S]{0,20000}?\n)?Chunk ID: \w+\nWall time: ([\d.]+) seconds\n((?:Process .*\n)?)(?:Original token count: \d+\n)?Output:\n/;
const PLAIN_HEADER =
  /^(?:Script .*\nWall time .*\nOutput:\n|Exit code: (-?\d+)\nWall time: .*\n(?:Total output lines: \d+\n)?Output:\n)/;
const TRUNCATION_NOTE = /^(?:Warning: truncated output.*\n)?(?:Total output lines: \d+\n\n?)?/;
const WRAPPER_KEYS = ["exit_code", "session_id", "chunk_id"];
/** Bookkeeping that the model has no use for. */
const UNUSED_KEYS = new Set(["output", "chunk_id", "original_token_count"]);

/** A run of under a second says nothing about the command. */
const isBrief = (seconds: unknown) => Number(seconds) < 1;

/** Opens the headers and the JSON in which Codex wraps a command's output. */
export function readCodexResult(text: string, origin: Origin, script: string): Part[] {
  const exec = EXEC_HEADER.exec(text);
  if (exec) {
    const [header, seconds, status = ""] = exec;
    const code = /code (-?\d+)/.exec(status)?.[1];
    const time = isBrief(seconds) ? "" : `Wall time: ${seconds} seconds\n`;
    return [`${time}${status}Output:\n`, ...withNote(text.slice(header.length), failing(origin, code))];
  }
  const [header = "", code] = PLAIN_HEADER.exec(text) ?? [];
  // A file may look like a wrapper too. Codex's own has a time or a chunk id, and a script spells out its own.
  const mayBeJson = origin.kind !== "file" || /_seconds":|"chunk_id":/.test(text) || /stringify|exit_code/.test(script);
  return [header, ...withNote(text.slice(header.length), failing(origin, code), mayBeJson)];
}

export const failing = (origin: Origin, code: unknown): Origin =>
  code === undefined || code === null ? origin : { ...origin, failed: Number(code) !== 0 };

function withNote(text: string, origin: Origin, mayBeJson = false): Part[] {
  const note = TRUNCATION_NOTE.exec(text)?.[0] ?? "";
  const body = text.slice(note.length);
  return [note, ...((mayBeJson && openJson(body, origin)) || [passageOf(origin, body)])];
}

/** A script may print several results, one to a line. Anything else among them means that this is not a wrapper. */
function openJson(body: string, origin: Origin): Part[] | undefined {
  if (!body.startsWith('{"')) return undefined;
  const parts: Part[] = [];
  for (const line of body.trimEnd().split("\n")) {
    const { metadata, ...own } = parseObject(line) ?? {};
    const fields: Record<string, unknown> = { ...own, ...(typeof metadata === "object" ? metadata : { metadata }) };
    const { output } = fields;
    if (typeof output !== "string" || !WRAPPER_KEYS.some((key) => key in fields)) return undefined;
    const shown = Object.entries(fields).filter(
      ([key, value]) => value !== undefined && !UNUSED_KEYS.has(key) && !(key.endsWith("_seconds") && isBrief(value)),
    );
    if (shown.some(([, value]) => isInexact(value))) return undefined;
    const header = shown.map(([key, value]) => `${key}=${JSON.stringify(value)}`).join(" ");
    parts.push(`${parts.length ? "\n" : ""}${header}\nOutput:\n`, passageOf(failing(origin, fields.exit_code), output));
  }
  return parts;
}

const isInexact = (value: unknown) =>
  typeof value === "number" ? Math.abs(value) > Number.MAX_SAFE_INTEGER : typeof value === "object" && value !== null;

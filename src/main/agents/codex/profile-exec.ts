import { parseObject, unescaped } from "../../dialects/json.ts";
import type { ToolCall } from "../../prompt/item.ts";
import type { Output, Profile } from "../profile.ts";

const STRING_LITERAL = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\x60(?:[^\x60\\]|\\[\s\S])*\x60`;
const SCRIPT_COMMAND = new RegExp(String.raw`\bcmd["']?\s*:\s*(${STRING_LITERAL})(?=\s*[,}])`, "g");
const SESSION = /\b(?:session|cell)_id["']?\s*:\s*["']?(\w+)/;
const MAX_SCRIPT_CHARS = 100_000;

/** Code mode: the call is JavaScript that runs commands and prints what it likes of their output. */
export const readScript: Profile["readScript"] = (tool, script) => {
  if (tool !== "exec") return false;
  const runs = script.split("exec_command(").length - 1;
  if (!runs) return /apply_patch|write_stdin|read/i.test(script) ? "file" : "other";
  if (script.length > MAX_SCRIPT_CHARS) return "file";
  const lines = [...script.matchAll(SCRIPT_COMMAND)].map(([, literal = ""]) => unescaped(literal.slice(1, -1)));
  if (lines.length < runs || script.includes("write_stdin(")) return "file";
  return { commandLine: lines.join("\n"), hidesEffects: script.split("tools.").length - 1 !== runs };
};

export function sessionOf(call: ToolCall): string | undefined {
  if (call.name !== "exec" && call.name !== "wait" && call.name !== "write_stdin") return undefined;
  const input = typeof call.input === "string" ? call.input : JSON.stringify(call.input ?? "");
  return call.name === "exec" && input.includes("exec_command(") ? undefined : SESSION.exec(input)?.[1];
}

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
export function openResult(text: string, mayBeFile: boolean, script: string): (string | Output)[] {
  const exec = EXEC_HEADER.exec(text);
  if (exec) {
    const [header, seconds, status = ""] = exec;
    const code = /code (-?\d+)/.exec(status)?.[1];
    const time = isBrief(seconds) ? "" : `Wall time: ${seconds} seconds\n`;
    return [`${time}${status}Output:\n`, ...withNote(text.slice(header.length), code)];
  }
  const [header = "", code] = PLAIN_HEADER.exec(text) ?? [];
  // A file may look like a wrapper too. Codex's own has a time or a chunk id, and a script spells out its own.
  const mayBeJson = !mayBeFile || /_seconds":|"chunk_id":/.test(text) || /stringify|exit_code/.test(script);
  return [header, ...withNote(text.slice(header.length), code, mayBeJson)];
}

function withNote(text: string, code: unknown, mayBeJson = false): (string | Output)[] {
  const note = TRUNCATION_NOTE.exec(text)?.[0] ?? "";
  const body = text.slice(note.length);
  return [note, ...((mayBeJson && openJson(body, code)) || [{ text: body, code }])];
}

/** A script may print several results, one to a line. Anything else among them means that this is not a wrapper. */
function openJson(body: string, code: unknown): (string | Output)[] | undefined {
  if (!body.startsWith('{"')) return undefined;
  const parts: (string | Output)[] = [];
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
    parts.push(`${parts.length ? "\n" : ""}${header}\nOutput:\n`, { text: output, code: fields.exit_code ?? code });
  }
  return parts;
}

const isInexact = (value: unknown) =>
  typeof value === "number" ? Math.abs(value) > Number.MAX_SAFE_INTEGER : typeof value === "object" && value !== null;

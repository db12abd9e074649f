import { isPlainObject } from "es-toolkit";
import type { Item, ToolCall } from "../prompt/item.ts";
import { type Origin, originOfCommand } from "./classify.ts";
import type { PassageKind } from "./passage.ts";

const SHELL_TOOL = /bash|shell|exec|command|terminal|powershell|^run/i;
const TOOL_KINDS: [RegExp, PassageKind, repeatable: boolean][] = [
  // The result of an edit often quotes the lines around it.
  [/edit|replace|patch|write_?(?:to_?)?file|^write$/i, "file", false],
  [/^(?:read|view|cat|open)$|(?:read|view|get|open)_?(?:many_|multiple_|text_)?file|NotebookRead/i, "file", true],
  [/grep|^search_(?:files|file_content)$|codebase_search/i, "search", true],
  [/^(?:glob|ls|list|find)$|list_?(?:dir|files)|file_search/i, "listing", true],
];
const PATH_KEYS = ["file_path", "filePath", "path", "absolute_path", "target_file", "dir_path", "notebook_path"];
const RANGE_KEYS = ["offset", "limit", "view_range", "start_line", "end_line", "startLine", "endLine", "head", "tail"];
const NUMBERING_TOOL = /^(?:Read|Edit|MultiEdit)$/;
const STRING_LITERAL = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\x60(?:[^\x60\\]|\\[\s\S])*\x60`;
const SCRIPT_COMMAND = new RegExp(String.raw`\bcmd["']?\s*:\s*(${STRING_LITERAL})(?=\s*[,}])`, "g");
const SESSION = /\b(?:session|cell)_id["']?\s*:\s*["']?(\w+)/;
const MAX_SCRIPT_CHARS = 100_000;
const MAX_LOOKBACK = 400;

/** The text may be anything, a file included. */
const UNSURE: Origin = { kind: "file", commands: [] };

export function parseObject(json: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return isPlainObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export const argumentsOf = ({ input }: ToolCall): Record<string, unknown> | undefined =>
  typeof input === "string"
    ? input.startsWith("{")
      ? parseObject(input)
      : undefined
    : isPlainObject(input)
      ? input
      : undefined;

const quoted = (word: string) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

const literalValue = (literal: string) =>
  literal.slice(1, -1).replace(/\\([\s\S])/g, (_, char: string) => ({ n: "\n", t: "\t" })[char] ?? char);

/** Codex's code mode: the call is JavaScript that runs commands and prints what it likes of their output. */
function originOfScript(script: string): Origin {
  const runs = script.split("exec_command(").length - 1;
  if (!runs) return /apply_patch|write_stdin|read/i.test(script) ? UNSURE : { kind: "other", commands: [] };
  if (script.length > MAX_SCRIPT_CHARS) return UNSURE;
  const lines = [...script.matchAll(SCRIPT_COMMAND)].map(([, literal = ""]) => literalValue(literal));
  if (lines.length < runs || script.includes("write_stdin(")) return UNSURE;
  const origin = originOfCommand(lines.join("\n"));
  return { ...origin, repeatable: origin.repeatable && script.split("tools.").length - 1 === runs };
}

/** What a call says by itself, without the conversation around it. */
export function originOfCall(call: ToolCall): Origin {
  const args = argumentsOf(call);
  if (!args && typeof call.input === "string" && call.name === "exec") return originOfScript(call.input);
  const command = args?.command ?? args?.cmd;
  if (SHELL_TOOL.test(call.name)) {
    if (typeof command === "string") return originOfCommand(command);
    if (Array.isArray(command)) return originOfCommand(command.map(String).map(quoted).join(" "));
  }
  const path = PATH_KEYS.map((key) => args?.[key]).find((value) => typeof value === "string");
  const [, kind = path ? "file" : "other", repeatable] = TOOL_KINDS.find(([name]) => name.test(call.name)) ?? [];
  const numberedBy = NUMBERING_TOOL.test(call.name) ? "client" : undefined;
  const ranges = Number(RANGE_KEYS.some((key) => args?.[key]));
  return { kind, commands: [], path, repeatable, numberedBy, ranges };
}

/** The running command that a call only waits for or types into. */
function sessionOf(call: ToolCall): string | undefined {
  if (call.name !== "exec" && call.name !== "wait" && call.name !== "write_stdin") return undefined;
  const input = typeof call.input === "string" ? call.input : JSON.stringify(call.input ?? "");
  return call.name === "exec" && input.includes("exec_command(") ? undefined : SESSION.exec(input)?.[1];
}

const TERMINAL_LINE =
  /^ {0,8}(?:(?:PASS|FAIL) +\S|[✓✔✗✕×] |npm (?:warn|WARN|ERR!|error) |Compiling \S+ v\d|\w{0,40}Error: [^,;\n]*$|Traceback \(most|> \S+@\d|(?:--- |=== )(?:PASS|FAIL|RUN))|(?:\.\.\. ok| PASSED(?: +\[ *\d+%\])?)$|\p{Cc}\[[\d;]*m/mu;
const HIT_LINES = /^(?:[^\s:]+\.\w+:\d+:.*\r?\n){3}/;
const SNIFFED_CHARS = 20_000;

/** A preview may hold a result without its call. It counts as a file unless it plainly is not one. */
function originOfText(text: string): Origin {
  const start = text.slice(0, SNIFFED_CHARS);
  if (HIT_LINES.test(start.slice(0, 2000))) return { kind: "search", commands: [] };
  return TERMINAL_LINE.test(start) ? { kind: "shell", commands: [] } : UNSURE;
}

/** The origin of the tool result at `index`. A poll has that of the command which it polls. */
export function originOfResult(items: readonly Item[], index: number): Origin {
  let call = items[index]?.call;
  if (!call) return originOfText(items[index]?.text ?? "");
  let session = sessionOf(call);
  if (!session) return originOfCall(call);
  for (let at = index - 1; at >= Math.max(0, index - MAX_LOOKBACK); at--) {
    const earlier = items[at];
    if (earlier?.role !== "tool" || !earlier.call || earlier.call.id === call.id) continue;
    if (/(?:session|cell)[ _]id["=: ]+(\w+)/i.exec(earlier.text.slice(0, 1000))?.[1] !== session) continue;
    call = earlier.call;
    session = sessionOf(call);
    if (!session) return { ...originOfCall(call), repeatable: false };
  }
  return UNSURE;
}

import { isPlainObject } from "es-toolkit";
import { parseObject } from "../dialects/json.ts";
import type { Item, ToolCall } from "../prompt/item.ts";
import { type Origin, originOfCommand } from "./classify.ts";
import { askProfiles, isKnownAs, usualNameOf } from "./conventions.ts";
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
const EDITING_TOOL = /edit|replace|patch|write/i;
export const EDITING_SCRIPT = /apply_patch|\bsed -i|\bperl -\w*i|\.write(?:_text)?\(|writeFile|\bcat\b[^|\n]{0,80}>/;
export const EDITED_FILE = /(?:\*\*\* (?:Update|Add) File: |"(?:file_?[pP]ath|path)": ?")[^\n"]{1,1024}/g;
const WRITTEN_KEYS = ["content", "file_text", "new_string", "newString", "newText", "new_str"];
const MAX_LOOKBACK = 400;

/** The text may be anything, a file included. */
const UNSURE: Origin = { kind: "file", commands: [] };

export function argumentsOf({ input }: ToolCall): Record<string, unknown> | undefined {
  if (typeof input === "string") return input.startsWith("{") ? parseObject(input) : undefined;
  return isPlainObject(input) ? input : undefined;
}

const quoted = (word: string) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function originOfScript({ name, input }: ToolCall): Origin | undefined {
  const script = askProfiles(({ readScript }) => typeof input === "string" && readScript?.(name, input));
  if (typeof script !== "object") return script && { kind: script, commands: [] };
  const origin = originOfCommand(script.commandLine);
  return { ...origin, repeatable: origin.repeatable && !script.hidesEffects };
}

/** What a call says by itself, without the conversation around it. */
export function originOfCall(call: ToolCall): Origin {
  const args = argumentsOf(call);
  const scripted = !args && originOfScript(call);
  if (scripted) return scripted;
  const command = args?.command ?? args?.cmd;
  if (SHELL_TOOL.test(call.name)) {
    if (typeof command === "string") return originOfCommand(command);
    if (Array.isArray(command)) return originOfCommand(command.map(String).map(quoted).join(" "));
  }
  const path = PATH_KEYS.map((key) => args?.[key]).find((value) => typeof value === "string");
  const [, kind = path ? "file" : "other", repeatable] =
    TOOL_KINDS.find(([name]) => name.test(usualNameOf(call.name))) ?? [];
  const numberedBy = isKnownAs("numberingTool", call.name) ? "client" : undefined;
  const ranges = Number(RANGE_KEYS.some((key) => args?.[key]));
  return { kind, commands: [], path, repeatable, numberedBy, ranges };
}

export const isEditingTool = (name: string): boolean =>
  EDITING_TOOL.test(usualNameOf(name)) && !/stdin|todo/i.test(name);

/** What a call puts in a file: the new text itself, or a patch. */
export function writtenText(call: ToolCall): { text: string; isPatch: boolean } | undefined {
  const args = argumentsOf(call);
  const isPatch = call.name === "apply_patch";
  const values = isPatch
    ? [args ? (args.patchText ?? args.input) : call.input]
    : WRITTEN_KEYS.map((key) => args?.[key]);
  const text = values.find((value) => typeof value === "string");
  return text === undefined ? undefined : { text, isPatch };
}

/** The running command that a call only waits for or types into. */
const sessionOf = (call: ToolCall) => askProfiles((profile) => profile.sessionOf?.(call));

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
    const ends = [earlier.text.slice(0, 1000), earlier.text.slice(-300)];
    if (!askProfiles(({ runningAs }) => ends.some((end) => runningAs?.exec(end)?.[1] === session))) continue;
    call = earlier.call;
    session = sessionOf(call);
    if (!session) return { ...originOfCall(call), repeatable: false };
  }
  return UNSURE;
}

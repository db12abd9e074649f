import type { Item } from "../prompt/item.ts";
import { originOfCall, originOfResult } from "./calls.ts";
import { type Origin, originOfCommand } from "./classify.ts";
import { readCodexResult } from "./codex.ts";
import type { Part } from "./passage.ts";
import { splitReminders, unwrap } from "./wrappers.ts";

const CODEX_TOOLS =
  /^(?:exec|exec_command|wait|write_stdin|apply_patch|shell|shell_command|local_shell|container\.exec)$/;
const OBSERVATION = /^(?:<returncode>|<output>|Observation:|Exit code:? \d|Command output:)/i;
const NAMED_RESULT = /^\[(\w+) for '(.*)'\] Result:\n?/;
const FENCED_COMMAND = /^```(?:\w*bash\w*|sh|shell|zsh)?\r?\n([\s\S]*?)\r?\n```/m;

/** Splits the item at `index` into wrapper text and passages. It looks at no later item. */
export function readItem(items: readonly Item[], index: number): Part[] {
  const item = items[index];
  if (!item) return [];
  const [before, body, after] = splitReminders(item.text);
  const parts = item.role === "tool" ? readResult(body, items, index) : readMessage(body, items, index);
  return [before, ...parts, after].filter((part) => (typeof part === "string" ? part : part.text));
}

function readResult(text: string, items: readonly Item[], index: number): Part[] {
  const item = items[index];
  const origin = { ...originOfResult(items, index), failed: item?.failed };
  const { name = "", input } = item?.call ?? {};
  return CODEX_TOOLS.test(name)
    ? readCodexResult(text, origin, typeof input === "string" ? input : "")
    : unwrap(text, origin);
}

/** Agents without tool calls write a command in their answer, and get its output as the user's next message. */
function readMessage(text: string, items: readonly Item[], index: number): Part[] {
  const prose: Part[] = [{ text, kind: "prose", commands: [] }];
  if (items[index]?.role !== "user") return prose;
  const named = NAMED_RESULT.exec(text);
  if (named) {
    const [header, name = "", subject] = named;
    const origin = originOfCall({ id: "", name, input: { command: subject, path: subject } });
    return [header, ...unwrap(text.slice(header.length), origin)];
  }
  const answer = items[index - 1];
  if (answer?.role !== "assistant" || !OBSERVATION.test(text)) return prose;
  const command = FENCED_COMMAND.exec(answer.text)?.[1];
  if (command === undefined && !text.startsWith("<returncode>")) return prose;
  const origin: Origin = command === undefined ? { kind: "file", commands: [] } : originOfCommand(command);
  return unwrap(text, origin);
}

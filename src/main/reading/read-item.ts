import type { Item } from "../prompt/item.ts";
import { originOfCall, originOfResult } from "./calls.ts";
import { originOfCommand } from "./classify.ts";
import { askProfiles, isKnownAs } from "./conventions.ts";
import type { Part } from "./passage.ts";
import { splitReminders, unwrap } from "./wrappers.ts";

const OBSERVATION = /^(?:<output>|Observation:|Exit code:? \d|Command output:)/i;
export const FENCED_COMMAND = /^```(?:\w*bash\w*|sh|shell|zsh)?\r?\n([\s\S]*?)\r?\n```/m;

/** Splits the item at `index` into wrapper text and passages. It looks at no later item. */
export function readItem(items: readonly Item[], index: number): Part[] {
  const item = items[index];
  if (!item) return [];
  const [before, body, after] = splitReminders(item.text);
  const parts =
    item.role === "tool"
      ? unwrap(body, { ...originOfResult(items, index), failed: item.failed }, item.call)
      : readMessage(body, items, index);
  return [before, ...parts, after].filter((part) => (typeof part === "string" ? part : part.text));
}

/** The head, the tool and the subject of a result that names its own call. */
export const namedResultIn = (text: string): string[] =>
  askProfiles(({ namedResult }) => namedResult?.exec(text)) ?? [];

/** Agents without tool calls write a command in their answer, and get its output as the user's next message. */
function readMessage(text: string, items: readonly Item[], index: number): Part[] {
  const prose: Part[] = [{ text, kind: "prose", commands: [] }];
  if (items[index]?.role !== "user") return prose;
  const [header = "", name = "", subject] = namedResultIn(text);
  if (subject !== undefined) {
    const origin = originOfCall({ id: "", name, input: { command: subject, path: subject } });
    return [header, ...unwrap(text.slice(header.length), origin)];
  }
  const answer = items[index - 1];
  const isObservation = isKnownAs("observation", text);
  if (answer?.role !== "assistant" || !(isObservation || OBSERVATION.test(text))) return prose;
  const command = FENCED_COMMAND.exec(answer.text)?.[1];
  if (command !== undefined) return unwrap(text, originOfCommand(command));
  return isObservation ? unwrap(text, { kind: "file", commands: [] }) : prose;
}

import type { Segment } from "../segment.ts";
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

/** Splits the segment at `index` into wrapper text and passages. It looks at no later segment. */
export function readSegment(segments: readonly Segment[], index: number): Part[] {
  const segment = segments[index];
  if (!segment) return [];
  const [before, body, after] = splitReminders(segment.text);
  const parts = segment.role === "tool" ? readResult(body, segments, index) : readMessage(body, segments, index);
  return [before, ...parts, after].filter((part) => (typeof part === "string" ? part : part.text));
}

function readResult(text: string, segments: readonly Segment[], index: number): Part[] {
  const segment = segments[index];
  const origin = { ...originOfResult(segments, index), failed: segment?.failed };
  const { name = "", input } = segment?.call ?? {};
  return CODEX_TOOLS.test(name)
    ? readCodexResult(text, origin, typeof input === "string" ? input : "")
    : unwrap(text, origin);
}

/** Agents without tool calls write a command in their answer, and get its output as the user's next message. */
function readMessage(text: string, segments: readonly Segment[], index: number): Part[] {
  const prose: Part[] = [{ text, kind: "prose", commands: [] }];
  if (segments[index]?.role !== "user") return prose;
  const named = NAMED_RESULT.exec(text);
  if (named) {
    const [header, name = "", subject] = named;
    const origin = originOfCall({ id: "", name, input: { command: subject, path: subject } });
    return [header, ...unwrap(text.slice(header.length), origin)];
  }
  const answer = segments[index - 1];
  if (answer?.role !== "assistant" || !OBSERVATION.test(text)) return prose;
  const command = FENCED_COMMAND.exec(answer.text)?.[1];
  if (command === undefined && !text.startsWith("<returncode>")) return prose;
  const origin: Origin = command === undefined ? { kind: "file", commands: [] } : originOfCommand(command);
  return unwrap(text, origin);
}

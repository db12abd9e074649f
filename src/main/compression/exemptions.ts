import picomatch from "picomatch/posix.js";
import { isOnADrive, pathKey } from "../../shared/folders.ts";
import type { Settings } from "../../shared/settings/compression.ts";
import type { Item, SentItem, ToolCall } from "../prompt/item.ts";
import { RECALL_TOOL } from "../prompt/notes.ts";
import { spellingsOf } from "../reading/classify.ts";
import { askProfiles } from "../reading/conventions.ts";
import type { Passage } from "../reading/passage.ts";
import { readItem } from "../reading/read-item.ts";
import { redact } from "../redact.ts";
import { factsOf } from "./aging/facts.ts";

/** Clients prefix an MCP tool's name, or call it from a script. */
export const isRecall = ({ name, input }: ToolCall): boolean =>
  name.endsWith(RECALL_TOOL) || (typeof input === "string" && input.includes(`${RECALL_TOOL}(`));

// Clients ask the model to describe each call, and it seldom uses the same words twice.
const withoutDescription = (key: string, value: unknown) => (key === "description" ? undefined : value);
const signatureOf = ({ name, input }: ToolCall) => name + JSON.stringify(input, withoutDescription);

/** The shortened result, one turn back, of the call that this result repeats. */
export function repeatedResult({ call, turn }: Item, earlier: readonly SentItem[]): SentItem | undefined {
  // Polling a running command is the same call again, but for its new output.
  if (!call || askProfiles(({ isPoll }) => isPoll?.(call))) return undefined;
  let signature: string | undefined;
  for (let at = earlier.length - 1; at >= 0; at--) {
    const sent = earlier[at];
    if (!sent || sent.item.turn < turn - 1) break;
    const previous = sent.item.call;
    // After an edit, the same call asks a new question.
    if (
      sent.item.role === "call" &&
      sent.item.turn === turn &&
      previous?.id !== call.id &&
      factsOf([sent.item], 0)?.edits
    )
      break;
    if (!sent.form || sent.item.turn >= turn || previous?.name !== call.name) continue;
    signature ??= signatureOf(call);
    if (signatureOf(previous) === signature) return sent;
  }
  return undefined;
}

/** The same for an agent without tool calls, whose command or path is read from its messages. */
export function repeatsInProse(items: readonly Item[], earlier: readonly SentItem[]): boolean {
  const subjectAt = (index: number) => {
    const result = readItem(items, index).find((part) => typeof part !== "string");
    return result?.commandLine ?? result?.path;
  };
  const { role, turn = 0 } = items[earlier.length] ?? {};
  if (role !== "user") return false;
  for (let at = earlier.length - 1; (earlier[at]?.item.turn ?? -Infinity) >= turn - 1; at--) {
    const sent = earlier[at];
    const subject = sent?.form && sent.item.role === "user" && sent.item.turn < turn && subjectAt(at);
    if (subject && subject === subjectAt(earlier.length)) return true;
  }
  return false;
}

export type Subject = Pick<Passage, "commandLine" | "commands" | "path">;

/** Whether the user has asked for this command or path to pass whole. Entries are kept redacted. */
export function isSpared({ commandLine, commands, path }: Subject, spared: Settings["neverShorten"]): boolean {
  const lines = spared.commands.length ? [commandLine?.trim() ?? "", ...commands.flatMap(spellingsOf)] : [];
  const starts = (start: string) =>
    lines.some((line) => `${start.includes("[REDACTED") ? redact(line).text : line} `.startsWith(`${start} `));
  if (spared.commands.some(starts)) return true;
  if (!path || !spared.paths.length) return false;
  // In a glob a backslash may part folders, as on Windows, or escape the next character.
  const slashed = (text: string) => pathKey(text).replaceAll("\\", "/");
  const globs = spared.paths.flatMap((glob) => [glob, slashed(glob)]).flatMap((glob) => [glob, `**/${glob}`]);
  const options = { dot: true, nocase: isOnADrive(path) };
  const names = [path, redact(path).text].map(slashed);
  return spared.paths.some((own) => names.includes(slashed(own))) || picomatch(globs, options)(slashed(path));
}

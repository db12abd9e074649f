import { asObject, parseJson } from "../../dialects/json.ts";
import { claudeCodeReader } from "./claude-code.ts";
import { codexReader } from "./codex.ts";
import type { Conversation, LineReader } from "./conversation.ts";
import { linesOf, wholeText } from "./file-text.ts";
import { readRecording } from "./recording.ts";

const RECORDING_NAME = /\.json(\.gz|\.zst)?$/i;

export interface SkippedLines {
  /** Not JSON: cut off, as a rule. */
  damagedLines: number;
  unknownLines: number;
}

/** The conversations in a transcript or a recording, each as soon as it is whole. Throws if the file is neither. */
export async function* conversationsIn(file: string, skipped: SkippedLines): AsyncGenerator<Conversation> {
  if (RECORDING_NAME.test(file)) {
    const value = parseJson(await wholeText(file));
    if (value === undefined) throw new Error("it is not valid JSON in UTF-8");
    const recording = readRecording(value);
    if (!recording) throw new Error('it is not a recording, which has a known "api" and a "request"');
    yield recording;
    return;
  }
  const readers = [claudeCodeReader(), codexReader()];
  let reader: LineReader | undefined;
  for await (const text of linesOf(file)) {
    if (!text.trim()) continue;
    const value = parseJson(text);
    const line = asObject(value);
    reader ??= readers.find((candidate) => candidate.knows(line));
    if (!reader?.knows(line)) {
      skipped[value === undefined ? "damagedLines" : "unknownLines"]++;
      continue;
    }
    const ended = reader.add(line);
    if (ended) yield ended;
  }
  yield* reader?.finish() ?? [];
}

import { asObject, parseJson } from "../../dialects/json.ts";
import { TRANSCRIPTS } from "../connectors.ts";
import type { Conversation, LineReader } from "./conversation.ts";
import { linesOf } from "./file-text.ts";
import { recordings } from "./recording.ts";

export interface SkippedLines {
  /** Not JSON: cut off, as a rule. */
  damagedLines: number;
  unknownLines: number;
}

/** The conversations in a transcript or a recording, each as soon as it is whole. Throws if the file is neither. */
export async function* conversationsIn(file: string, skipped: SkippedLines): AsyncGenerator<Conversation> {
  const { whole } = [...TRANSCRIPTS, recordings].find((kind) => kind.whole?.file.test(file)) ?? {};
  if (whole) return yield* whole.read(file);
  const readers = TRANSCRIPTS.flatMap(({ lineReader }) => lineReader?.() ?? []);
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

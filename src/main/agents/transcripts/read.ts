import { asObject, parseJson } from "../../dialects/json.ts";
import { TRANSCRIPTS } from "../connectors.ts";
import type { Conversation, LineReader, SkippedLines } from "./conversation.ts";
import { JSON_FILE, linesOf, wholeText } from "./file-text.ts";
import { recordings } from "./recording.ts";

async function conversationsOfDocument(file: string): Promise<Conversation[]> {
  const value = parseJson(await wholeText(file));
  if (value === undefined) throw new Error("it is not valid JSON in UTF-8");
  for (const { document } of [recordings, ...TRANSCRIPTS]) {
    const conversations = document?.(asObject(value));
    if (conversations) return conversations;
  }
  throw new Error('it is not a recording, which has a known "api" and a "request", nor a saved session');
}

/** The conversations in a transcript or a recording, each as soon as it is whole. Throws if the file is neither. */
export async function* conversationsIn(file: string, skipped: SkippedLines): AsyncGenerator<Conversation> {
  const { database } = TRANSCRIPTS.find((kind) => kind.database?.file.test(file)) ?? {};
  if (database) return yield* database.read(file, skipped);
  if (JSON_FILE.test(file)) return yield* await conversationsOfDocument(file);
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

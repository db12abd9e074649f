import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Database } from "better-sqlite3";
import { asArray, asObject, parseObject } from "../../dialects/json.ts";
import type { Conversation, SkippedLines, TranscriptFile, Transcripts } from "../transcripts/conversation.ts";
import { dataPath } from "./providers.ts";
import { conversationsOf, type Message } from "./session.ts";

const DATABASE = /^(.*\.db)(?:#(\w+))?$/is;

type Row = { id: string; data: string };

async function withDatabase<Result>(file: string, read: (db: Database) => Result): Promise<Result> {
  const { default: Sqlite } = await import("better-sqlite3");
  // Where there is no log, a read-only connection would leave one behind. Where there is one, any other would apply it.
  const db = new Sqlite(file, { fileMustExist: true, readonly: existsSync(`${file}-wal`) });
  try {
    return db.transaction(read)(db);
  } finally {
    db.close();
  }
}

const sessionsOf = (db: Database) =>
  db.prepare<[], { id: string; changedAt: number }>("SELECT id, time_updated AS changedAt FROM session").all();

async function sessionsIn({ path, bytes }: TranscriptFile): Promise<TranscriptFile[]> {
  const sessions = await withDatabase(path, sessionsOf);
  return sessions.map(({ id, changedAt }) => ({ path: `${path}#${id}`, bytes: bytes / sessions.length, changedAt }));
}

function messagesOf(db: Database, session: string, skipped: SkippedLines): Message[] {
  const messages = db.prepare<[string], Row>(
    "SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created, id",
  );
  const parts = db.prepare<[string], Row>("SELECT id, data FROM part WHERE message_id = ? ORDER BY id");
  const parsed = (rows: Row[]) =>
    rows.flatMap(({ id, data }) => {
      const value = parseObject(String(data));
      if (!value) skipped.damagedLines++;
      return value ? { ...value, id } : [];
    });
  return parsed(messages.all(session)).map((info) => ({ info, parts: parsed(parts.all(info.id)) }));
}

async function* read(path: string, skipped: SkippedLines): AsyncGenerator<Conversation> {
  const [, file = path, session] = DATABASE.exec(path) ?? [];
  const sessions = session ? [{ id: session }] : await withDatabase(file, sessionsOf);
  for (const { id } of sessions) yield* conversationsOf(await withDatabase(file, (db) => messagesOf(db, id, skipped)));
}

export const opencodeTranscripts: Transcripts = {
  // The folder around it holds copies of whole projects.
  folders: (env) => [resolve(dataPath(env), env.OPENCODE_DB || "opencode.db")],
  database: { file: DATABASE, sessionsIn, read },
  // What `opencode export` prints.
  document({ info, messages }) {
    if (!info || !Array.isArray(messages)) return undefined;
    const read = messages
      .map(asObject)
      .map((one) => ({ info: asObject(one.info), parts: asArray(one.parts).map(asObject) }));
    return conversationsOf(read);
  },
};

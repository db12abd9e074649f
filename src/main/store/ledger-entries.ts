import type { Db } from "./database.ts";
import type { Steps } from "./long-jobs.ts";

export interface EntryRow {
  id: number;
  conversation: string;
  parent: number | null;
  /** How many history items the request had. */
  length: number;
  sentAt: number;
  sealed: Buffer;
}

export interface AnswerRow {
  fingerprint: string | null;
  /** The same for the signature of its thinking. */
  thinking: string | null;
  /** The fingerprint of the prefix that the request left in the cache, as JSON. */
  prefix: string | null;
  promptTokens: number | null;
  cachedTokens: number | null;
  completionTokens: number | null;
}

export type AnsweredEntryRow = EntryRow &
  AnswerRow & {
    answered: number;
    /** How well the answer that followed fits its own; 0 for not at all. */
    fit: number;
    /** Requests with this history went in more than one way. */
    varies: boolean;
  };

/** What an entry takes in the tables and indexes, beyond its sealed bytes. */
const ROW_BYTES = 250;
const COLUMNS = "id, conversation, parent, length, sent_at AS sentAt, sealed";

type NewEntryRow = Omit<EntryRow, "id"> & { head: string };

/** The ledger's tables. Entries are only ever added, or removed with their whole conversation. */
export function ledgerEntries(db: Db) {
  // Ranked here, since a sort in SQL costs more than the search, and most heads have one entry.
  const byHead = db.prepare<[string], AnswerRow & { id: number; answered: number; bytes: number }>(`
    SELECT id, length(sealed) AS bytes, entry IS NOT NULL AS answered, fingerprint, thinking, prefix,
      prompt_tokens AS promptTokens, cached_tokens AS cachedTokens, completion_tokens AS completionTokens
    FROM ledger_entries LEFT JOIN ledger_answers ON entry = id WHERE head = ?`);
  const latest = db.prepare<[string], EntryRow & { answered: number }>(`SELECT ${COLUMNS}, entry IS NOT NULL AS answered
    FROM ledger_entries LEFT JOIN ledger_answers ON entry = id WHERE head = ? ORDER BY id DESC LIMIT 1`);
  const byId = db.prepare<[number], EntryRow>(`SELECT ${COLUMNS} FROM ledger_entries WHERE id = ?`);
  const touch = db.prepare(`INSERT INTO ledger_conversations VALUES (:conversation, :sentAt, :bytes)
    ON CONFLICT DO UPDATE SET used_at = excluded.used_at, bytes = bytes + excluded.bytes`);
  const insert = db.prepare(`INSERT INTO ledger_entries (conversation, parent, head, length, sent_at, sealed)
    VALUES (:conversation, :parent, :head, :length, :sentAt, :sealed)`);
  const answer = db.prepare(`INSERT OR IGNORE INTO ledger_answers
    SELECT id, :fingerprint, :promptTokens, :cachedTokens, :prefix, :completionTokens, :thinking FROM ledger_entries WHERE id = :id`);
  const expired = db.prepare<{ usedSince: number; maxBytes: number }, { id: string; usedAt: number }>(`
    SELECT id, used_at AS usedAt FROM (
      SELECT id, used_at, sum(bytes) OVER (ORDER BY used_at DESC, id) - bytes AS newer FROM ledger_conversations)
    WHERE used_at < :usedSince OR newer >= :maxBytes`);
  const dropUnused = db.prepare("DELETE FROM ledger_conversations WHERE id = :id AND used_at = :usedAt");
  const dropAll = db.prepare("DELETE FROM ledger_conversations");
  // Ids are never used twice, so one that is missing was deleted.
  const lostAny = db
    .prepare(`SELECT seq > (SELECT count(*) FROM ledger_entries) FROM sqlite_sequence
    WHERE name = 'ledger_entries'`)
    .pluck();
  const skipId = db.prepare(`INSERT INTO sqlite_sequence SELECT 'ledger_entries', 1
    WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'ledger_entries')`);
  // Typed here, since the package's declarations cannot name the driver's own type for a transaction.
  const add: (row: NewEntryRow) => number = db.transaction((row: NewEntryRow) => {
    if (row.parent !== null && !byId.get(row.parent)) throw new Error("the conversation was erased meanwhile");
    touch.run({ conversation: row.conversation, sentAt: row.sentAt, bytes: row.sealed.length + ROW_BYTES });
    return Number(insert.run(row).lastInsertRowid);
  });

  return {
    /** Of the entries with this head: one whose answer has any of the fingerprints, else the latest answered. */
    best(head: string, fingerprints: readonly (string | null)[]): AnsweredEntryRow | undefined {
      const rows = byHead.all(head).map((row) => ({
        ...row,
        fit: 2 * Number(fingerprints.includes(row.thinking)) + Number(fingerprints.includes(row.fingerprint)),
      }));
      const [best] = rows.sort((a, b) => b.fit - a.fit || b.answered - a.answered || b.id - a.id);
      const entry = best && byId.get(best.id);
      return entry && { ...best, ...entry, varies: rows.some(({ bytes }) => bytes !== best.bytes) };
    },
    latest: (head: string) => latest.get(head),
    get: (id: number) => byId.get(id),
    add,
    hasLostAny: () => Boolean(lostAny.get()),
    /** Notes that entries may have been lost with an earlier database. */
    noteLoss: () => void skipId.run(),
    addAnswer: (id: number, row: AnswerRow) => void answer.run({ id, ...row }),
    /**
     * Removes conversations last used before `usedSince`, and those that newer ones of `maxBytes` have displaced. Each
     * goes whole, and one that is taken up again meanwhile stays.
     */
    *pruning(usedSince: number, maxBytes: number): Steps {
      for (const conversation of expired.all({ usedSince, maxBytes })) yield void dropUnused.run(conversation);
    },
    erase: () => void dropAll.run(),
  };
}

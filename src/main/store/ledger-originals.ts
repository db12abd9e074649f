import type { Db } from "./database.ts";

/** Sealed originals, which count towards their conversation's size and go with it. */
export function ledgerOriginals(db: Db) {
  const byName = db.prepare<[string], Buffer>("SELECT sealed FROM ledger_originals WHERE name = ? LIMIT 1").pluck();
  const has = db.prepare("SELECT 1 FROM ledger_originals WHERE name = ? AND conversation = ?");
  const insert = db.prepare("INSERT INTO ledger_originals SELECT ?, id, ? FROM ledger_conversations WHERE id = ?");
  const grow = db.prepare("UPDATE ledger_conversations SET bytes = bytes + ? WHERE id = ?");
  const add: (name: string, conversation: string, sealed: () => Buffer) => void = db.transaction(
    (name: string, conversation: string, sealed: () => Buffer) => {
      if (has.get(name, conversation)) return;
      const bytes = sealed();
      insert.run(name, bytes, conversation);
      grow.run(bytes.length, conversation);
    },
  );
  return { add, get: (name: string) => byName.get(name) };
}

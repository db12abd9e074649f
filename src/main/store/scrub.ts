import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DATABASE_FILE, type Db } from "./database.ts";

/** Deleted rows live on in the write-ahead log until it is emptied. False if another reader prevents that. */
export const emptyJournal = (db: Db): boolean => db.pragma("wal_checkpoint(TRUNCATE)", { simple: true }) === 0;

/** Leaves no trace of deleted rows: in free pages, in the log, or in a damaged database that was set aside. */
export function scrub(db: Db, dataDir: string): void {
  for (const name of readdirSync(dataDir)) {
    if (name.startsWith(`${DATABASE_FILE}.damaged-`)) rmSync(join(dataDir, name));
  }
  db.exec("VACUUM");
  if (!emptyJournal(db)) {
    throw new Error(`Another program is reading ${DATABASE_FILE}, so erased data remains. Close it and erase again.`);
  }
}

import { existsSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { DATABASE_FILE, type Db } from "./database.ts";
import { withOwnCheckpoints } from "./long-jobs.ts";

/** All but the settings, and the counters by which an id is never used twice. */
const ERASED = "FROM sqlite_schema WHERE tbl_name NOT IN ('documents', 'sqlite_sequence')";

/**
 * Empties every table but the documents, at once and in a millisecond, so that a request is either before the erase or
 * after it. DELETE and DROP would visit every page while streams wait. This only forgets the tables and makes them anew;
 * their pages stay in the file, out of use, until `scrub` or the next start rebuilds it.
 */
export function emptyTables(db: Db): void {
  const definitions = db.prepare(`SELECT sql ${ERASED} AND sql IS NOT NULL ORDER BY rowid`).pluck().all();
  const forget = `PRAGMA writable_schema = ON; DELETE ${ERASED}; PRAGMA writable_schema = RESET`;
  db.unsafeMode(true);
  try {
    db.transaction(() => db.exec([forget, ...definitions].join(";"))).immediate();
  } finally {
    db.pragma("writable_schema = RESET");
    db.unsafeMode(false);
  }
}

/** Deleted rows live on in the write-ahead log until it is emptied. False if another reader prevents that. */
export const emptyJournal = (db: Db): boolean => db.pragma("wal_checkpoint(TRUNCATE)", { simple: true }) === 0;

/** Leaves no trace of deleted rows: in unused pages, in the log, or in a damaged database that was set aside. */
export async function scrub(db: Db, dataDir: string): Promise<void> {
  // VACUUM copies only what is left. The slow part is cutting the file short, which falls to the checkpoint.
  await withOwnCheckpoints(db, async (checkpoint) => {
    db.exec("VACUUM");
    await checkpoint();
  });
  for (const name of await readdir(dataDir)) {
    if (name.startsWith(`${DATABASE_FILE}.damaged-`)) await rm(join(dataDir, name), { force: true });
  }
  if (db.memory && existsSync(join(dataDir, DATABASE_FILE))) {
    throw new Error(`${DATABASE_FILE} cannot be used, so its data remains. Quit Pith and delete that file.`);
  }
  if (!emptyJournal(db)) {
    throw new Error(`Another program is reading ${DATABASE_FILE}, so erased data remains. Close it and erase again.`);
  }
}

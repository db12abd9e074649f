import { chmodSync, existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import documentsAndLedger from "./migrations/001-documents-and-ledger.ts";
import requests from "./migrations/002-requests.ts";
import prefixes from "./migrations/003-prefixes.ts";
import originals from "./migrations/004-originals.ts";
import agingByDefault from "./migrations/005-aging-by-default.ts";
import spend from "./migrations/006-spend.ts";
import sessions from "./migrations/007-sessions.ts";
import heads from "./migrations/008-heads.ts";

export type Db = Database.Database;

/** A database's `user_version` is the number of these that it has had. Released ones never change. */
const MIGRATIONS = [documentsAndLedger, requests, prefixes, originals, agingByDefault, spend, sessions, heads];
export const SCHEMA_VERSION = MIGRATIONS.length;
export const DATABASE_FILE = "pith.db";

// Traffic waits while SQLite does, so a lock that someone else holds must fail soon.
const LOCK_WAIT_MS = 200;

export class NewerDatabaseError extends Error {}

/** Opens the store. A damaged file is set aside, and one that cannot be written gives way to memory. */
export function openDatabase(dataDir: string): { db: Db; problem?: string } {
  const file = join(dataDir, DATABASE_FILE);
  try {
    return openOrSetAside(file);
  } catch (error) {
    if (error instanceof NewerDatabaseError) throw error;
    const problem = `${file} cannot be used (${String(error)}), so nothing is saved until Pith is restarted.`;
    const db = memoryDatabase();
    rescueDocuments(file, db);
    return { db, problem };
  }
}

export const memoryDatabase = (): Db => migrated(new Database(":memory:"));

const failedWith = (error: unknown, code: RegExp) => error instanceof Database.SqliteError && code.test(error.code);

function openOrSetAside(file: string): { db: Db; problem?: string } {
  try {
    return { db: openFile(file) };
  } catch (error) {
    // Sharing the file takes a new index file. Without one, the settings and the ledger can be read on a full disk.
    if (failedWith(error, /^SQLITE_IOERR_SHM/)) {
      const problem = `The disk was full, so no other program can open ${file} until Pith is restarted.`;
      return { db: openFile(file, { alone: true }), problem };
    }
    if (!failedWith(error, /^SQLITE_(CORRUPT|NOTADB)/)) throw error;
    const aside = `${file}.damaged-${Date.now()}`;
    for (const suffix of ["", "-wal", "-shm"]) if (existsSync(file + suffix)) renameSync(file + suffix, aside + suffix);
    const db = openFile(file);
    const settings = rescueDocuments(aside, db) ? "were kept" : "could not be read, and are the defaults again";
    return {
      db,
      problem: `The database was damaged. It was moved to ${aside} and a new one begun. The settings ${settings}.`,
    };
  }
}

/** Settings, combos and providers are a few pages of the file, which damage seldom reaches. */
function rescueDocuments(file: string, db: Db): boolean {
  try {
    const old = connect(file, { readonly: true });
    try {
      const insert = db.prepare("INSERT INTO documents VALUES (:collection, :id, json(:json))");
      const rows = old.prepare("SELECT * FROM documents ORDER BY rowid").all();
      db.transaction(() => rows.map((row) => insert.run(row)))();
      return true;
    } finally {
      old.close();
    }
  } catch {
    return false;
  }
}

function connect(file: string, { readonly = false, alone = false }): Db {
  const db = new Database(file, { readonly, timeout: LOCK_WAIT_MS });
  if (alone) db.pragma("locking_mode = EXCLUSIVE");
  return db;
}

function openFile(file: string, { alone = false } = {}): Db {
  const hasLostPages = existsSync(file) && inspect(file, alone).hasLostPages;
  const db = connect(file, { alone });
  try {
    chmodSync(file, 0o600);
    db.pragma("journal_mode = WAL");
    // In WAL mode this survives a killed process, and a power cut costs only the last writes.
    db.pragma("synchronous = NORMAL");
    // The system caches the file too, so 2 MB of pages do as well as the usual 16.
    db.pragma("cache_size = -2000");
    if (hasLostPages) db.exec("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
    return migrated(db);
  } catch (error) {
    db.close();
    throw error;
  }
}

/** It writes nothing, so that a file that is refused or set aside stays as it was. */
function inspect(file: string, alone: boolean) {
  const db = connect(file, { readonly: !alone, alone });
  try {
    return assertUsable(db);
  } finally {
    db.close();
  }
}

/** Throws if the database is damaged or from a newer version. Pages out of use are an unfinished erase, not damage. */
export function assertUsable(db: Db): { hasLostPages: boolean } {
  const version = versionOf(db);
  if (version > SCHEMA_VERSION) {
    throw new NewerDatabaseError(
      `${db.name} is from a newer Pith (format ${version}; this one reads up to ${SCHEMA_VERSION}). Update Pith, or use another --data-dir.`,
    );
  }
  const verdict = String(db.pragma("quick_check(1)", { simple: true }));
  // SQLite looks for these only after it has checked every table's pages.
  const hasLostPages = verdict.endsWith("never used");
  if (verdict !== "ok" && !hasLostPages) throw new Database.SqliteError(verdict, "SQLITE_CORRUPT");
  return { hasLostPages };
}

const versionOf = (db: Db) => Number(db.pragma("user_version", { simple: true }));

function migrated(db: Db): Db {
  for (let version = versionOf(db); version < SCHEMA_VERSION; version++) {
    db.transaction(() => db.exec(`${MIGRATIONS[version]}; PRAGMA user_version = ${version + 1}`))();
  }
  return db;
}

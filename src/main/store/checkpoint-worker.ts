import { statSync } from "node:fs";
import Database from "better-sqlite3";

const TRIES = 20;

/** Copies the log into the file, and so cuts off what a VACUUM freed. It takes no lock that a writer would wait for. */
export default function checkpoint(file: string): void {
  const db = new Database(file, { fileMustExist: true, timeout: 0 });
  try {
    const sizeInUse = db.prepare("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").pluck();
    let tries = 0;
    // The file is cut only by a checkpoint during which nothing was written.
    do db.pragma("wal_checkpoint(PASSIVE)");
    while (++tries < TRIES && statSync(file).size > Number(sizeInUse.get()));
  } finally {
    db.close();
  }
}

import { setImmediate as nextTurn } from "node:timers/promises";
import { Mutex, memoize } from "es-toolkit";
import { Workers } from "../workers.ts";
import type { Db } from "./database.ts";

const SLICE_MS = 2;
/** So many slices write a few megabytes to the log. */
const SLICES_PER_CHECKPOINT = 10;
/** SQLite's default. */
const CHECKPOINT_PAGES = 1000;

/** The log starts over only if nothing is written during a checkpoint, so a store's jobs run one at a time. */
const lockOf = memoize((_db: Db) => new Mutex(), { cache: new WeakMap() as Map<Db, Mutex> });

/** A long job in small steps. At each `yield` the store is in order, and others may use it. */
export type Steps = Generator<void, void>;

/** Runs the steps, and gives streams their turn between them. It stops if the store closes. */
export const inSlices = (db: Db, steps: Steps): Promise<void> =>
  withOwnCheckpoints(db, async (checkpoint) => {
    for (let slices = 1; db.open; slices++) {
      const sliceEnd = performance.now() + SLICE_MS;
      while (performance.now() < sliceEnd) if (steps.next().done) return;
      await (slices % SLICES_PER_CHECKPOINT ? nextTurn() : checkpoint());
    }
  });

/** Copying the log into the file waits for the disk, so a job that writes much has a worker do that. */
export async function withOwnCheckpoints(db: Db, job: (checkpoint: () => Promise<void>) => Promise<void>) {
  await lockOf(db).acquire();
  const worker = new Workers<string, void>("store/checkpoint-worker");
  const checkpointEvery = (pages: number) => void (db.open && db.pragma(`wal_autocheckpoint = ${pages}`));
  checkpointEvery(0);
  try {
    // Where the file cannot be shared, this thread does it after all.
    await job(() => (db.memory ? nextTurn() : worker.call(db.name).catch(() => checkpointEvery(CHECKPOINT_PAGES))));
  } finally {
    checkpointEvery(CHECKPOINT_PAGES);
    lockOf(db).release();
    await worker.close();
  }
}

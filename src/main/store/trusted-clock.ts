import { DAY_MS } from "../time.ts";
import type { Db } from "./database.ts";
import { Documents } from "./documents.ts";

/** A long weekend with the computer off is no jump. */
const MAX_STEP_MS = 4 * DAY_MS;
/** Hourly sweeps: a wrong clock is put right long before Pith has run for three days. */
const TICKS_TO_TRUST = 72;

interface Reading {
  at: number;
  /** How many sweeps in a row have found the clock far ahead of `at`. */
  doubts: number;
}

/** The time by which data expires. It follows the system's clock, but takes a leap forward only once that has lasted. */
export class TrustedClock {
  readonly #saved: Documents<Reading>;
  #reading: Reading;

  constructor(db: Db) {
    this.#saved = new Documents(db, "clock");
    const lastUse = db
      .prepare<[], number | null>(
        "SELECT max(at) FROM (SELECT max(timestamp) AS at FROM requests UNION SELECT max(used_at) FROM ledger_conversations)",
      )
      .pluck();
    this.#reading = this.#saved.get("reading") ?? { at: lastUse.get() ?? Date.now(), doubts: 0 };
  }

  now(): number {
    return Date.now() - this.#reading.at > MAX_STEP_MS ? this.#reading.at : Date.now();
  }

  /** Called once for each sweep. */
  tick(): void {
    const { at, doubts } = this.#reading;
    const isDoubted = Date.now() - at > MAX_STEP_MS && doubts < TICKS_TO_TRUST;
    this.#reading = isDoubted ? { at, doubts: doubts + 1 } : { at: Date.now(), doubts: 0 };
    this.#saved.set("reading", this.#reading);
  }
}

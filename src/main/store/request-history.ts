import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { SegmentView } from "../../shared/record.ts";
import { redact } from "../redact.ts";
import { HOUR_MS } from "../time.ts";
import type { Db } from "./database.ts";
import type { Steps } from "./long-jobs.ts";
import { emptyJournal } from "./scrub.ts";
import { preparedOnce } from "./statements.ts";

const REMEMBERED_CHARS = 8_000_000;
const DROP_BATCH = 10;

/** The view with each of its conversation texts replaced. */
export const withTexts = (view: SegmentView, replace: (text: string) => string): SegmentView => ({
  ...view,
  before: replace(view.before),
  after: replace(view.after),
  commandLine: view.commandLine && replace(view.commandLine),
  path: view.path && replace(view.path),
});

/** Redacted before/after views. Within an hour each text is stored once, and an hour expires whole. */
export class RequestHistory {
  readonly #db: Db;
  readonly #sql: ReturnType<typeof preparedOnce>;
  /** From a text to the digest of its redacted form, so that replayed history is not redacted on every turn. */
  readonly #digests = new LRUCache<string, string>({
    maxSize: REMEMBERED_CHARS,
    sizeCalculation: (digest, text) => digest.length + text.length,
  });

  constructor(db: Db) {
    this.#db = db;
    this.#sql = preparedOnce(db);
  }

  add(request: string, timestamp: number, views: readonly SegmentView[]): void {
    const hour = Math.floor(timestamp / HOUR_MS) * HOUR_MS;
    const stored = views.map((view) => withTexts(view, (text) => this.#store(hour, text)));
    this.#sql("INSERT INTO history_views VALUES (?, ?, ?)").run(request, hour, JSON.stringify(stored));
  }

  #store(hour: number, text: string): string {
    const known = this.#digests.get(text);
    if (known && this.#sql("SELECT 1 FROM history_texts WHERE hour = ? AND digest = ?").get(hour, known)) return known;
    const clean = redact(text).text;
    const digest = hash("sha256", clean, "base64url");
    this.#sql("INSERT OR IGNORE INTO history_texts VALUES (?, ?, ?)").run(hour, digest, clean);
    this.#digests.set(text, digest);
    return digest;
  }

  get(request: string, cutoff: number): SegmentView[] | undefined {
    const find = this.#sql("SELECT hour, json FROM history_views WHERE request = ? AND hour >= ?");
    const row = find.get(request, cutoff) as { hour: number; json: string } | undefined;
    if (!row) return undefined;
    const read = this.#sql("SELECT text FROM history_texts WHERE hour = ? AND digest = ?").pluck();
    const views: SegmentView[] = JSON.parse(row.json);
    return views.map((view) => withTexts(view, (digest) => read.get(row.hour, digest) as string));
  }

  /** Drops the hours that began before `cutoff`, and the oldest past `maxBytes`. */
  *expiring(cutoff: number, maxBytes: number): Steps {
    const hourBefore = this.#sql("SELECT max(hour) FROM history_texts WHERE hour < ?").pluck();
    const bytesIn = this.#sql(
      `SELECT (SELECT total(octet_length(text)) FROM history_texts WHERE hour = @hour)
         + (SELECT total(octet_length(json)) FROM history_views WHERE hour = @hour)`,
    ).pluck();
    let keptFrom = cutoff;
    let [hour, bytes] = [Number.MAX_SAFE_INTEGER, 0];
    while (bytes <= maxBytes && hour > cutoff) {
      const next = hourBefore.get(hour) as number | null;
      if (next === null) break;
      hour = next;
      bytes += bytesIn.get({ hour }) as number;
      if (bytes > maxBytes) keptFrom = Math.max(cutoff, hour + 1);
      yield;
    }
    const dropSome = (table: string) =>
      this.#sql(`DELETE FROM ${table} WHERE hour < ? LIMIT ${DROP_BATCH}`).run(keptFrom).changes;
    // Views go first, so that none is left without its texts.
    let dropped = false;
    for (; dropSome("history_views") || dropSome("history_texts"); dropped = true) yield;
    if (!dropped) return;
    this.forget();
    emptyJournal(this.#db);
  }

  /** Lets go of the texts in memory. */
  forget(): void {
    this.#digests.clear();
  }
}

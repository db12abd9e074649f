import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { SegmentView } from "../../shared/record.ts";
import { redact } from "../redact.ts";
import { HOUR_MS } from "../time.ts";
import type { Db } from "./database.ts";
import { preparedOnce } from "./requests.ts";

const REMEMBERED_CHARS = 8_000_000;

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
  readonly #sql: ReturnType<typeof preparedOnce>;
  /** From a text to the digest of its redacted form, so that replayed history is not redacted on every turn. */
  readonly #digests = new LRUCache<string, string>({
    maxSize: REMEMBERED_CHARS,
    sizeCalculation: (digest, text) => digest.length + text.length,
  });

  constructor(db: Db) {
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

  /** Drops the hours that began before `cutoff`, and the oldest past `maxBytes`. Says whether any went. */
  expire(cutoff: number, maxBytes: number): boolean {
    const hours = this.#sql(
      `SELECT hour, sum(sum(bytes)) OVER (ORDER BY hour DESC) AS bytesSince FROM (
         SELECT hour, octet_length(text) AS bytes FROM history_texts
         UNION ALL SELECT hour, octet_length(json) FROM history_views) GROUP BY hour ORDER BY hour DESC`,
    ).all() as { hour: number; bytesSince: number }[];
    const newestDropped = hours.find(({ hour, bytesSince }) => hour < cutoff || bytesSince > maxBytes);
    if (newestDropped) this.erase(newestDropped.hour);
    return Boolean(newestDropped);
  }

  erase(lastHour = Number.MAX_SAFE_INTEGER): void {
    this.#digests.clear();
    for (const table of ["history_views", "history_texts"]) {
      this.#sql(`DELETE FROM ${table} WHERE hour <= ?`).run(lastHour);
    }
  }
}

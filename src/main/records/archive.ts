import type { OutputOf } from "../../shared/api/endpoints.ts";
import type { RequestRecord, SegmentView } from "../../shared/record.ts";
import type { GatewaySettings } from "../../shared/settings/gateway.ts";
import type { Db } from "../store/database.ts";
import { Documents } from "../store/documents.ts";
import { inSlices, type Steps } from "../store/long-jobs.ts";
import { RequestHistory } from "../store/request-history.ts";
import { EVERYONE, filtersOver, type Period, RequestSums } from "../store/request-sums.ts";
import { Requests } from "../store/requests.ts";
import { Sessions } from "../store/sessions.ts";
import { DAY_MS, HOUR_MS } from "../time.ts";
import { startOfDay, startOfHour } from "./periods.ts";
import { RecentViews } from "./recent-views.ts";
import { talliesOf } from "./tallies.ts";

const LIMITS = { requests: 200_000, memoryBytes: 24 * 2 ** 20, historyBytes: 256 * 2 ** 20 };
/** Rows dropped at a time, between which streams get their turn. */
const SWEEP_BATCH = 20;
const HOURLY_SUMS_MS = 2 * DAY_MS;

/** Everything that is kept about requests, and for how long. */
export class Archive {
  readonly requests: Requests;
  readonly sums: RequestSums;
  readonly sessions: Sessions;
  readonly #db: Db;
  readonly #history: RequestHistory;
  readonly #recent: RecentViews;
  readonly #flags: Documents<true>;
  readonly #retention: () => GatewaySettings["retention"];
  readonly #limits: typeof LIMITS;

  constructor(db: Db, retention: () => GatewaySettings["retention"], limits = LIMITS) {
    // Expired text must not linger in free pages.
    db.pragma("secure_delete = ON");
    this.requests = new Requests(db);
    this.sums = new RequestSums(db);
    this.sessions = new Sessions(db);
    this.#db = db;
    this.#history = new RequestHistory(db);
    this.#recent = new RecentViews(limits.memoryBytes);
    this.#flags = new Documents(db, "records");
    this.#retention = retention;
    this.#limits = limits;
  }

  /** It outlasts the records, so that a long break does not bring back the welcome screen. */
  get hasTraffic(): boolean {
    return this.#flags.get("hasTraffic") ?? false;
  }

  add(record: RequestRecord, views: readonly SegmentView[]): void {
    this.#recent.add(record.id, views);
    this.#db.transaction(() => {
      this.requests.add(record);
      if (!record.sample) this.#sum(record);
      if (this.#retention().historyDays) {
        this.#history.add(record.id, record.timestamp, this.#recent.get(record.id) ?? views);
      }
    })();
    if (!record.sample && !this.hasTraffic) this.#flags.set("hasTraffic", true);
  }

  #sum(record: RequestRecord): void {
    const { overview, analytics, session } = talliesOf(record);
    const hour: Period = { scope: "hours", start: startOfHour(record.timestamp) };
    const day: Period = { scope: "days", start: startOfDay(record.timestamp) };
    const filters = filtersOver(record);
    this.sums.add(day, filters, overview);
    this.sums.add(
      hour,
      filters,
      overview.filter(({ facet }) => facet === "total"),
    );
    if (record.conversation)
      this.sums.add({ ...hour, scope: `conversation ${record.conversation}` }, [record], overview);
    if (record.session) {
      this.sessions.add(record);
      this.sums.add({ ...hour, scope: `session ${record.session}` }, [record], session);
    }
    for (const period of [hour, day]) this.sums.add(period, [EVERYONE], analytics);
    this.sums.noteOrigin(record, record.timestamp);
  }

  viewsOf(request: string, now: number): Omit<OutputOf<"getRequest">, "record"> {
    const held = this.#recent.get(request);
    if (held) return { text: "memory", segments: held };
    const kept = this.#history.get(request, this.#historyCutoff(now));
    return kept ? { text: "history", segments: kept } : { text: "gone", segments: [] };
  }

  #historyCutoff(now: number): number {
    const { historyDays } = this.#retention();
    return historyDays ? now - historyDays * DAY_MS : Number.MAX_SAFE_INTEGER;
  }

  sweep(now: number): Promise<void> {
    return inSlices(this.#db, this.#sweeping(now));
  }

  *#sweeping(now: number): Steps {
    yield* this.#history.expiring(this.#historyCutoff(now), this.#limits.historyBytes);
    this.requests.dropSamples(now - HOUR_MS);
    // Whole days go, so that the records which are left add up to the sums.
    const cutoff = startOfDay(now - this.#retention().requestDays * DAY_MS);
    yield* this.sums.expiring("hours", Math.max(cutoff, now - HOURLY_SUMS_MS));
    yield* this.sums.expiring("days", cutoff);
    this.sums.dropOrigins(cutoff);
    while (this.requests.dropSome(cutoff, this.#limits.requests, SWEEP_BATCH)) yield;
    const dropEnded = this.#db.transaction((kind: "conversation" | "session") => {
      const ended = this.requests.dropSomeEnded(kind, SWEEP_BATCH);
      for (const id of ended) this.sums.drop(`${kind} ${id}`);
      return ended.length;
    });
    while (dropEnded("conversation") || dropEnded("session")) yield;
  }

  /** What `emptyTables` does not reach. */
  erase(): void {
    this.#recent.clear();
    this.#history.forget();
    this.#flags.delete("hasTraffic");
  }
}

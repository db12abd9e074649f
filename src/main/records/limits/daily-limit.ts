import { withTimeout } from "es-toolkit";
import type { DailyLimitView } from "../../../shared/api/limits.ts";
import { effectOf, spendAgainst } from "../../../shared/limit-notes.ts";
import { type RequestRecord, wasBilled } from "../../../shared/record.ts";
import type { Environment } from "../../environment.ts";
import { Documents } from "../../store/documents.ts";
import { startOfDay } from "../periods.ts";

/** A count that takes longer must not hold up the next request. */
const PATIENCE_MS = 2000;

interface Day {
  date: string;
  spentUsd: number;
  unpricedRequests: number;
}

/** The local date, which stays the same when the time zone changes within a day. */
const dateOf = (time: number) => new Date(time).toDateString();

/** Today's spend on API keys. It is counted while there is no limit too, so that one set at noon knows of the morning. */
export class DailyLimit {
  readonly #host: Pick<Environment, "log" | "settings">;
  readonly #saved: Documents<Day>;
  readonly #counting = new Set<Promise<unknown>>();
  /** Apart from the saved one, so that the limit holds on a full disk. */
  #day?: Day;

  constructor({ db, events, log, settings }: Pick<Environment, "db" | "events" | "log" | "settings">) {
    this.#host = { log, settings };
    this.#saved = new Documents(db, "daily-limit");
    this.#day = this.#saved.get("today");
    events.listen((event) => event.type === "request" && this.#count(event.record, Date.now()));
  }

  get mayRefuse(): boolean {
    const { usd, refuse } = this.#host.settings.gateway.dailyLimit;
    return refuse && usd !== null;
  }

  view(now: number): DailyLimitView {
    const { usd, refuse } = this.#host.settings.gateway.dailyLimit;
    const { spentUsd, unpricedRequests } = this.#dayAt(now);
    const reached = usd !== null && spentUsd >= usd;
    return { usd, refuse, spentUsd, unpricedRequests, reached, resetsAt: startOfDay(now, 1) };
  }

  /** An agent asks again the moment that a reply ends, which is before its cost is known. */
  expect(recorded: Promise<unknown>): void {
    this.#counting.add(recorded);
    void recorded.finally(() => this.#counting.delete(recorded));
  }

  /** With every reply that has ended counted. */
  async isReached(): Promise<boolean> {
    if (this.#counting.size) await withTimeout(() => Promise.all(this.#counting), PATIENCE_MS).catch(() => {});
    return this.view(Date.now()).reached;
  }

  #dayAt(now: number): Day {
    return this.#day?.date === dateOf(now) ? this.#day : { date: dateOf(now), spentUsd: 0, unpricedRequests: 0 };
  }

  #count(record: RequestRecord, now: number): void {
    const { date, spentUsd, unpricedRequests } = this.#dayAt(now);
    if (record.sample || record.subscription || !wasBilled(record) || dateOf(record.timestamp) !== date) return;
    const wasReached = this.view(now).reached;
    this.#day = {
      date,
      // Ten times $0.10 must reach $1.
      spentUsd: Math.round((spentUsd + (record.spentUsd ?? 0)) * 1e9) / 1e9,
      unpricedRequests: unpricedRequests + Number(record.spentUsd === null),
    };
    const view = this.view(now);
    const { log } = this.#host;
    if (view.reached && !wasReached) log.warn(`The daily limit is reached: ${spendAgainst(view)}. ${effectOf(view)}.`);
    try {
      this.#saved.set("today", this.#day);
    } catch (err) {
      log.warn({ err }, "Today's spend could not be saved for the daily limit");
    }
  }
}

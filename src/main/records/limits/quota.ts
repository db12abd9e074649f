import { hash } from "node:crypto";
import { maxBy, sortBy, uniq } from "es-toolkit";
import { type QuotaWindow, SUBSCRIPTIONS, type Subscription } from "../../../shared/api/limits.ts";
import type { QuotaReading, WindowReading } from "../../dialects/quota.ts";
import type { Db } from "../../store/database.ts";
import { Documents } from "../../store/documents.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../time.ts";
import { type Sample, usedUpAt, withSample } from "./pace.ts";

/** One period's reset time wavers from reply to reply. */
const WAVER_MS = 10 * MINUTE_MS;
/** How long a window is still listed after its reset, with no word of it. */
const LISTED_MS = 7 * DAY_MS;

interface Kept extends WindowReading {
  id: string;
  subscription: Subscription;
  /** A hash of the provider's id. */
  account: string;
  observedAt: number;
  /** Of the period up to the reset: when it was first seen, its highest use, and its recent use. */
  since: number;
  peakPercent: number;
  samples: Sample[];
}

const endOf = ({ resetsAt, observedAt, lengthMs }: Kept) => resetsAt ?? observedAt + lengthMs;

function isSamePeriod(last: Kept, { resetsAt, usedPercent }: WindowReading, now: number): boolean {
  const moved = resetsAt && last.resetsAt && resetsAt - last.resetsAt;
  if (moved !== undefined && (moved <= WAVER_MS || moved >= last.lengthMs)) return moved <= WAVER_MS;
  // A reset that came early, or whose time was never given, shows as a fall in use.
  const mayHaveReset = resetsAt !== undefined || last.resetsAt === undefined;
  return now < endOf(last) && !(mayHaveReset && usedPercent < last.usedPercent / 2);
}

function lengthName(lengthMs: number): string {
  if (lengthMs === 7 * DAY_MS) return "weekly";
  if (lengthMs % DAY_MS === 0) return `${lengthMs / DAY_MS}-day`;
  return lengthMs % HOUR_MS === 0 ? `${lengthMs / HOUR_MS}-hour` : `${Math.round(lengthMs / MINUTE_MS)}-minute`;
}

function viewOf(kept: Kept, accounts: string[], now: number): QuotaWindow {
  const { id, subscription, account, lengthMs, perModel, observedAt, samples, usedPercent, resetsAt = null } = kept;
  const owner = SUBSCRIPTIONS[subscription] + (accounts.length > 1 ? ` #${accounts.indexOf(account) + 1}` : "");
  const name = `${owner} ${kept.extra ? "extra-usage limit" : `${lengthName(lengthMs)}${perModel ? " model" : ""} window`}`;
  const window = { id, subscription, name, windowMinutes: lengthMs / MINUTE_MS, observedAt };
  if (now >= endOf(kept))
    return { ...window, usedPercent: null, resetsAt: null, reachesLimitAt: null, billsExtra: false };
  const limitAt = usedUpAt(samples, usedPercent, lengthMs, now);
  const reachesLimitAt = limitAt && resetsAt && limitAt < resetsAt ? limitAt : null;
  return { ...window, usedPercent, resetsAt, reachesLimitAt, billsExtra: kept.billsExtra ?? false };
}

/** The windows of the user's subscriptions, as replies have told of them. */
export class Quota {
  readonly #windows: Documents<Kept>;

  constructor(db: Db) {
    this.#windows = new Documents(db, "quota");
  }

  observe({ subscription, account: given, windows }: QuotaReading, now: number): void {
    const known = this.#windows.all().filter((kept) => kept.subscription === subscription);
    const account = given
      ? hash("sha256", given).slice(0, 8)
      : (maxBy(known, ({ observedAt }) => observedAt)?.account ?? "default");
    for (const reading of windows) {
      const { lengthMs, perModel, usedPercent, resetsAt } = reading;
      const id = `${subscription}-${account}-${lengthMs / MINUTE_MS}${perModel ? "-model" : ""}`;
      const last = this.#windows.get(id);
      // A slow reply may tell of the period before.
      if (resetsAt && resetsAt <= now && last && now < endOf(last) && endOf(last) - resetsAt > WAVER_MS) continue;
      const period = last && isSamePeriod(last, reading, now) ? last : undefined;
      this.#windows.set(id, {
        ...reading,
        ...{ id, subscription, account, observedAt: now },
        resetsAt: resetsAt ?? period?.resetsAt,
        since: period?.since ?? now,
        peakPercent: Math.max(period?.peakPercent ?? 0, usedPercent),
        samples: withSample(period?.samples ?? [], [now, usedPercent], lengthMs),
      });
    }
  }

  /** By subscription and account, the shortest first. */
  periods(now: number): { window: QuotaWindow; since: number; peakPercent: number }[] {
    const listed = this.#windows.all().filter((kept) => now < endOf(kept) + LISTED_MS);
    const accountsOf = ({ subscription }: Kept) =>
      uniq(listed.filter((kept) => kept.subscription === subscription).map(({ account }) => account));
    const place = (kept: Kept) => accountsOf(kept).indexOf(kept.account);
    return sortBy(listed, ["subscription", place, "lengthMs", "id"]).map((kept) => ({
      window: viewOf(kept, accountsOf(kept), now),
      since: kept.since,
      peakPercent: kept.peakPercent,
    }));
  }

  sweep(now: number): void {
    for (const kept of this.#windows.all()) if (now >= endOf(kept) + LISTED_MS) this.#windows.delete(kept.id);
  }

  erase(): void {
    for (const { id } of this.#windows.all()) this.#windows.delete(id);
  }
}

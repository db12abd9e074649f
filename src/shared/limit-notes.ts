import { howMany } from "./advice-notes.ts";
import type { DailyLimitView, QuotaWindow } from "./api/limits.ts";

/** The shares of a window at which the user is told. */
export const NEARLY_USED = 80;
export const ALL_BUT_USED = 95;

const clock = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const;

/** As in "14:30", or on another day "Jan 8, 14:30". */
function timeOf(at: number, now: number): string {
  const isToday = new Date(at).toDateString() === new Date(now).toDateString();
  return new Date(at).toLocaleString("en-US", isToday ? clock : { month: "short", day: "numeric", ...clock });
}

export function ageOf({ observedAt }: QuotaWindow, now: number): string {
  const minutes = Math.floor((now - observedAt) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h ago` : `${Math.floor(minutes / (24 * 60))} days ago`;
}

/** Rounded down, so that 100% means used up. */
export const usageOf = ({ usedPercent }: QuotaWindow): string =>
  usedPercent === null ? "has reset" : `${Math.floor(usedPercent)}% used`;

export const resetOf = ({ resetsAt }: QuotaWindow, now: number): string | null =>
  resetsAt === null ? null : `resets ${timeOf(resetsAt, now)}`;

export function outlookOf({ reachesLimitAt, billsExtra }: QuotaWindow, now: number): string | null {
  if (billsExtra) return "Further use is billed as extra usage";
  return reachesLimitAt === null ? null : `At this pace it runs out around ${timeOf(reachesLimitAt, now)}`;
}

const dollars = (usd: number) => usd.toLocaleString("en-US", { style: "currency", currency: "USD" });

export const spendAgainst = ({ spentUsd, unpricedRequests, usd }: DailyLimitView): string =>
  `${unpricedRequests ? "at least " : ""}${dollars(spentUsd)} of ${dollars(usd ?? 0)}`;

export const uncountedOf = ({ unpricedRequests: count }: DailyLimitView): string | null =>
  count ? `${howMany(count, "request")} with no known price ${count === 1 ? "is" : "are"} not counted` : null;

/** What follows from a limit that is reached. */
export const effectOf = ({ refuse }: DailyLimitView): string =>
  refuse ? "Requests on API keys are refused until midnight" : "Requests still go through";

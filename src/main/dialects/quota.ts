import type { Subscription } from "../../shared/api/limits.ts";
import { type Headers, headerOf } from "../headers.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../time.ts";
import type { Family } from "./dialect.ts";

/** What one reply says of one window. */
export interface WindowReading {
  lengthMs: number;
  /** It counts only some of the models. */
  perModel?: boolean;
  /** It is the limit on what may be billed past the plan. */
  extra?: boolean;
  /** It is used up, and the reply was billed as extra usage. */
  billsExtra?: boolean;
  usedPercent: number;
  resetsAt?: number;
}

export interface QuotaReading {
  subscription: Subscription;
  /** The provider's id for it, or empty. */
  account: string;
  windows: WindowReading[];
}

/** A window can be overdrawn, but a figure beyond these is in another unit. */
const MAX_PERCENT = 500;
const LONGEST_MS = 62 * DAY_MS;

function numberIn(headers: Headers, name: string, scale = 1): number | undefined {
  const text = headerOf(headers, name).trim();
  // 0.57 * 100 is just under 57.
  return /^\d*\.?\d+(e-\d+)?$/i.test(text) ? Math.round(Number(text) * scale * 100) / 100 : undefined;
}

const CLAUDE = "anthropic-ratelimit-unified-";
const CLAUDE_WINDOWS = [
  { key: "5h", claim: "five_hour", lengthMs: 5 * HOUR_MS },
  { key: "7d", claim: "seven_day", lengthMs: 7 * DAY_MS },
  { key: "7d_oi", lengthMs: 7 * DAY_MS, perModel: true },
];

function claudeWindows(headers: Headers): Partial<WindowReading>[] {
  const limiting = headerOf(headers, `${CLAUDE}representative-claim`);
  const isExtra = headerOf(headers, `${CLAUDE}overage-in-use`) === "true";
  const windows = CLAUDE_WINDOWS.map(({ key, claim, ...window }) => {
    const own = `${CLAUDE}${key}-`;
    // A refusal may name the limiting window, and give only the overall status and reset.
    const prefixes = limiting === claim ? [own, CLAUDE] : [own];
    const refused = prefixes.some((prefix) => headerOf(headers, `${prefix}status`) === "rejected");
    const usedPercent = numberIn(headers, `${own}utilization`, 100) ?? (refused ? 100 : undefined);
    return {
      ...window,
      usedPercent,
      billsExtra: isExtra && (usedPercent ?? 0) >= 100,
      resetsAt: prefixes.map((prefix) => numberIn(headers, `${prefix}reset`, 1000)).find(Boolean),
    };
  });
  // Its status is no guide, being "rejected" on any account that has none. While unused, it takes no room.
  const usedPercent = numberIn(headers, `${CLAUDE}overage-utilization`, 100) || undefined;
  const resetsAt = numberIn(headers, `${CLAUDE}overage-reset`, 1000);
  return [...windows, { lengthMs: 30 * DAY_MS, extra: true, usedPercent, resetsAt }];
}

/** Which of the two is the short one depends on the plan, so a window is known by its length. */
const chatGptWindows = (headers: Headers): Partial<WindowReading>[] =>
  ["x-codex-primary-", "x-codex-secondary-"].map((prefix) => ({
    lengthMs: numberIn(headers, `${prefix}window-minutes`, MINUTE_MS),
    usedPercent: numberIn(headers, `${prefix}used-percent`),
    resetsAt: numberIn(headers, `${prefix}reset-at`, 1000),
  }));

function plausible(windows: Partial<WindowReading>[], now: number): WindowReading[] {
  return windows.flatMap(({ lengthMs = 0, usedPercent = Number.NaN, resetsAt = 0, ...kind }) =>
    lengthMs >= MINUTE_MS && lengthMs <= LONGEST_MS && usedPercent <= MAX_PERCENT
      ? { ...kind, lengthMs, usedPercent, resetsAt: Math.abs(resetsAt - now) <= LONGEST_MS ? resetsAt : undefined }
      : [],
  );
}

/** Reads the rate-limit headers of a reply under a subscription login, whatever its status. */
export function quotaIn(family: Family, asked: Headers, answered: Headers, now: number): QuotaReading | undefined {
  if (family === "gemini") return undefined;
  const [subscription, account, windows] =
    family === "anthropic"
      ? (["claude", headerOf(answered, "anthropic-organization-id"), claudeWindows(answered)] as const)
      : (["chatgpt", headerOf(asked, "chatgpt-account-id"), chatGptWindows(answered)] as const);
  return { subscription, account, windows: plausible(windows, now) };
}

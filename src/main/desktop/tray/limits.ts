import {
  ageOf,
  effectOf,
  outlookOf,
  resetOf,
  spendAgainst,
  uncountedOf,
  usageOf,
} from "../../../shared/limit-notes.ts";
import type { Snapshot } from "./snapshot.ts";

/** Each subscription's windows with their age, then the daily limit. */
export function limitLines({ quota, dailyLimit }: Snapshot, now: number): string[] {
  const windows = quota.flatMap((window) => {
    const facts = window.usedPercent === null ? [] : [resetOf(window, now), `seen ${ageOf(window, now)}`];
    return [`${window.name}: ${[usageOf(window), ...facts].filter(Boolean).join(" · ")}`, outlookOf(window, now)];
  });
  const limit =
    dailyLimit.usd !== null && `Daily limit${dailyLimit.reached ? " reached" : ""}: ${spendAgainst(dailyLimit)}`;
  const refusal = dailyLimit.reached && dailyLimit.refuse && effectOf(dailyLimit);
  return [...windows, limit, limit && uncountedOf(dailyLimit), refusal].flatMap((line) => line || []);
}

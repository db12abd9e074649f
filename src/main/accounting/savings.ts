import { sum, sumBy } from "es-toolkit";
import type { Usage } from "../../shared/record.ts";
import type { Rates } from "./prices.ts";

/** One stretch of the prompt, in order: its tokens without Pith and with it, by our own count. */
export interface Stretch {
  before: number;
  after: number;
}

export interface Bill {
  head: Stretch;
  items: readonly Stretch[];
  /** How many of the items the previous request had too, if there was one. */
  replayed?: number;
  /** That request's size, as the provider reported it. */
  previousPromptTokens?: number | null;
  /** Set when Pith changed text that the provider still had in its cache: the first item that changed, or -1 for the head. */
  brokeCacheAt?: number;
  /** The call would not have been made at all, had Pith left nothing out. */
  extraCall: boolean;
  /** The usage is that of the prompt as it came, because nothing was really changed. */
  watchOnly: boolean;
  usage: Usage;
}

export interface Money {
  costUsd: number;
  savedUsd: number;
  /** The part of the cost that a rewrite of cached history caused. */
  rewriteUsd: number;
  headUsdPerToken: number;
  /** What each item saved, before the cost of a rewrite. */
  itemUsd: number[];
}

const unreadCost = ({ promptTokens, cacheReadTokens, cacheWriteTokens, cacheWriteHourTokens }: Usage, rates: Rates) =>
  (promptTokens - cacheReadTokens - cacheWriteTokens) * rates.input +
  (cacheWriteTokens - cacheWriteHourTokens) * rates.cacheWrite +
  cacheWriteHourTokens * rates.cacheWriteHour;

export const inputCost = (usage: Usage, rates: Rates): number =>
  usage.cacheReadTokens * rates.cacheRead + unreadCost(usage, rates);

/**
 * The net saving on one request's prompt. A removed token is worth what it would have cost where it stood: the read
 * price in the cached prefix, and the price of new text after it. The provider's cache discount is no saving of ours.
 */
export function moneyOf(bill: Bill, rates: Rates): Money {
  const { usage, brokeCacheAt, watchOnly } = bill;
  const stretches = [bill.head, ...bill.items];
  const replayed = 1 + (bill.replayed ?? -1);
  const { promptTokens, cacheReadTokens } = usage;
  const costUsd = inputCost(usage, rates);
  if (bill.extraCall) return { costUsd, savedUsd: -costUsd, rewriteUsd: 0, headUsdPerToken: 0, itemUsd: [] };

  const unread = promptTokens - cacheReadTokens;
  const newPrice = unread > 0 ? unreadCost(usage, rates) / unread : rates.input;
  const size = (stretch: Stretch) => (watchOnly ? stretch.before : stretch.after);
  const replayedSize = sumBy(stretches.slice(0, replayed), size);
  const totalSize = sumBy(stretches, size);
  // Our count and the provider's differ, so the cached prefix is placed by its share of a known size.
  const cachedSize = Math.max(
    Math.min(cacheReadTokens / (bill.previousPromptTokens || Infinity), 1) * replayedSize,
    (cacheReadTokens / (promptTokens || 1)) * totalSize,
    brokeCacheAt === undefined ? 0 : replayedSize,
  );

  let position = 0;
  const prices = stretches.map((stretch) => {
    const cached = cachedSize > 0 && position + size(stretch) / 2 <= cachedSize;
    position += size(stretch);
    return cached ? rates.cacheRead : newPrice;
  });
  const saved = stretches.map(({ before, after }, at) => (before - after) * (prices[at] ?? 0));

  let rewritten = 0;
  if (brokeCacheAt !== undefined) {
    const wouldBeRewritten = () => sumBy(stretches.slice(1 + brokeCacheAt, replayed), ({ after }) => after);
    rewritten = watchOnly ? wouldBeRewritten() : Math.max(unread - (totalSize - replayedSize), 0);
  }
  const rewriteUsd = rewritten * (newPrice - rates.cacheRead);
  return {
    costUsd,
    savedUsd: sum(saved) - rewriteUsd,
    rewriteUsd,
    headUsdPerToken: prices[0] ?? 0,
    itemUsd: saved.slice(1),
  };
}

import { sumBy } from "es-toolkit";
import type { Usage } from "../../shared/record.ts";
import { newTokenPrice, wholeCost } from "./invoice.ts";
import type { Price } from "./prices.ts";

/** One stretch of the prompt, in order: its tokens without Pith and with it, as the provider would count them. */
export interface Stretch {
  before: number;
  after: number;
}

export interface Bill {
  stretches: readonly Stretch[];
  /** How many of them the previous request had too. */
  replayed: number;
  /** That request's size, as the provider reported it. */
  previousPromptTokens?: number | null;
  /** The first stretch that Pith changed, if the provider still had it in its cache. */
  brokeCacheAt?: number;
  /** The usage is that of the prompt as it came, because nothing was really changed. */
  watchOnly?: boolean;
  usage: Usage;
}

export interface Saving {
  savedUsd: number;
  /** The part of the cost that a rewrite of cached history caused. */
  rewriteUsd: number;
  /** What a token of each stretch is worth. */
  prices: number[];
}

/**
 * The net saving on one request. A removed token is worth what it would have cost where it stood: the read price in the
 * cached prefix, and the price of new text after it. The provider's cache discount is no saving of ours.
 */
export function savingOf(bill: Bill, price: Pick<Price, "ratesAt" | "contextWindow">): Saving {
  const { stretches, replayed, usage, brokeCacheAt, watchOnly } = bill;
  const { promptTokens, cacheReadTokens } = usage;
  const removed = sumBy(stretches, ({ before, after }) => before - after);
  // Past its window a prompt would not have been sent, so it would have met no dearer tier either.
  const imagined = watchOnly ? promptTokens - removed : promptTokens + removed;
  const real = price.ratesAt(promptTokens);
  const rates = imagined > (price.contextWindow ?? Infinity) ? real : price.ratesAt(imagined);
  const tierUsd = (wholeCost(usage, rates) - wholeCost(usage, real)) * (watchOnly ? -1 : 1);

  const unread = promptTokens - cacheReadTokens;
  const newPrice = newTokenPrice(usage, rates);
  const size = (stretch: Stretch) => (watchOnly ? stretch.before : stretch.after);
  const replayedSize = sumBy(stretches.slice(0, replayed), size);
  const totalSize = sumBy(stretches, size);
  // The provider also counts what we cannot see, so the cached prefix is placed by its share of a known size.
  const cachedSize = Math.max(
    Math.min(cacheReadTokens / (bill.previousPromptTokens || Infinity), 1) * replayedSize,
    Math.min((cacheReadTokens / (promptTokens || 1)) * totalSize, totalSize - unread),
    brokeCacheAt === undefined ? 0 : replayedSize,
  );

  let position = 0;
  let gainUsd = 0;
  const prices = stretches.map((stretch) => {
    const cached = cachedSize > 0 && position + size(stretch) / 2 <= cachedSize;
    const worth = cached ? rates.cacheRead : newPrice;
    position += size(stretch);
    gainUsd += (stretch.before - stretch.after) * worth;
    return worth;
  });

  let rewritten = 0;
  if (brokeCacheAt !== undefined) {
    const wouldBeRewritten = () => sumBy(stretches.slice(brokeCacheAt, replayed), ({ after }) => after);
    rewritten = watchOnly ? wouldBeRewritten() : Math.max(unread - (totalSize - replayedSize), 0);
  }
  const rewriteUsd = rewritten * (newPrice - rates.cacheRead);
  return { savedUsd: gainUsd + tierUsd - rewriteUsd, rewriteUsd, prices };
}

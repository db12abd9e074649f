import { sumBy } from "es-toolkit";
import type { Checkpoint } from "../../shared/api/conversations.ts";
import type { RequestRecord } from "../../shared/record.ts";
import { inputCost } from "../accounting/invoice.ts";
import { priceOf, relativeRates } from "../accounting/prices.ts";

const tokensSaved = ({ originalTokens, compressedTokens }: RequestRecord) => originalTokens - compressedTokens;

/** The price of its own time, which an older record shows only in what its prompt cost. */
function cacheReadPriceOf({ cacheReadPrice, model, timestamp, usage, costUsd }: RequestRecord): number | undefined {
  if (cacheReadPrice !== undefined || !usage || costUsd === null) return cacheReadPrice;
  const rates = relativeRates(priceOf(model, [], { at: timestamp })?.ratesAt(usage.promptTokens));
  return (rates.cacheRead * costUsd) / (inputCost(usage, rates) || 1);
}

/**
 * The checkpoints among a conversation's calls, oldest first. Removed tokens are valued as cache reads, the least that
 * they could have cost, so no payback is shown sooner than it came.
 */
export function checkpointsOf(calls: readonly RequestRecord[]): Checkpoint[] {
  const priced = calls.map((call) => ({ saved: tokensSaved(call), price: cacheReadPriceOf(call) }));
  return calls.flatMap((call, at) => {
    if (!call.checkpoint) return [];
    const { reason, costUsd } = call.checkpoint;
    const previous = calls[at - 1];
    // What the filters took from this turn's new results is not the checkpoint's doing.
    const savedAnyway = previous ? tokensSaved(previous) + sumBy(call.outputs, (output) => output.tokensSaved) : 0;
    const tokensRemoved = Math.max(tokensSaved(call) - savedAnyway, 0);
    // A call that got its originals back, or was rewound, no longer has the whole gain.
    const gains = priced.slice(at).map(({ saved, price = 0 }) => Math.max(Math.min(tokensRemoved, saved), 0) * price);
    const isPriced = costUsd !== null && priced[at]?.price !== undefined;
    return {
      requestId: call.id,
      turn: call.turn,
      reason,
      ultraTier: call.ultraTier,
      tokensRemoved,
      costUsd,
      recoveredUsd: isPriced ? sumBy(gains, (gain) => gain) : null,
      paybackCalls: isPriced ? callsToRecover(costUsd, gains) : null,
      callsSince: gains.length,
    };
  });
}

/** Counts the calls that were made, then goes on at the latest one's gain. */
function callsToRecover(costUsd: number, gains: readonly number[]): number | null {
  let owed = costUsd;
  let calls = 0;
  while (owed > 0 && calls < gains.length) owed -= gains[calls++] ?? 0;
  if (owed <= 0) return calls;
  const latest = gains.at(-1);
  return latest ? calls + Math.ceil(owed / latest) : null;
}

import type { Totals } from "./api/records.ts";

/** What a reader must know to weigh a total. The command and the page say the same. */
export function notesOnSpend(totals: Totals): string[] {
  const notes: [number, string][] = [
    [totals.subscriptionRequests, "under a subscription: the money is API-equivalent"],
    [totals.estimatedRequests, "at an estimated price"],
    [totals.estimatedUsageRequests, "with no full usage from the provider, so estimated"],
    [totals.unpricedRequests, "without a price, counted in tokens only"],
    [
      totals.unknownSpendRequests - totals.unpricedRequests,
      "from before Pith recorded spend, counted in the saving only",
    ],
    [totals.unbilledRequests, "refused, failed or cancelled, and not billed"],
  ];
  return notes
    .filter(([count]) => count > 0)
    .map(([count, text]) => `${count.toLocaleString("en-US")} request${count === 1 ? "" : "s"} ${text}.`);
}

export const isEstimate = (totals: Totals): boolean => totals.estimatedRequests + totals.estimatedUsageRequests > 0;

/** Money under a subscription is not a bill. */
export const subscriptionNote = ({ subscriptionRequests, requests }: Totals): string | false =>
  subscriptionRequests > 0 && `${subscriptionRequests < requests ? "partly " : ""}API-equivalent`;

/** Requests were billed, and none of them has a price. */
export const hasNoPrice = ({ savedUsd, unpricedRequests }: Totals): boolean =>
  savedUsd === null && unpricedRequests > 0;

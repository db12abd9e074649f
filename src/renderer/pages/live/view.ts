import type { OutputOf } from "../../../shared/api/endpoints.ts";
import type { RecordFilter, Totals } from "../../../shared/api/records.ts";

export type Overview = OutputOf<"getOverview">;
export type Range = keyof Overview["totals"];

export const RANGES: Record<Range, string> = { today: "Today", "7d": "7 days", "30d": "30 days" };

/** The figure that leads: tokens where money is unknown or, under a subscription, not what the user pays. */
export type Measure = "savedUsd" | "tokensSaved";

export const isSubscription = (totals: Totals): boolean => totals.subscriptionRequests > totals.requests / 2;

export const measureOf = (totals: Totals): Measure =>
  isSubscription(totals) || (totals.requests > 0 && totals.savedUsd === null) ? "tokensSaved" : "savedUsd";

export const filterOf = (query: URLSearchParams): RecordFilter => ({
  project: query.get("project") ?? undefined,
  agent: query.get("agent") ?? undefined,
  conversation: query.get("conversation") ?? undefined,
});

/** The filter lives in the address, so that it survives a reload and other pages can link to it. */
export function liveRoute(filter: RecordFilter, requestId?: string): string {
  const query = String(new URLSearchParams(Object.entries(filter).filter(([, value]) => value)));
  return `/live${requestId ? `/${requestId}` : ""}${query && `?${query}`}`;
}

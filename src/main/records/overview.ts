import { groupBy, mapValues, range } from "es-toolkit";
import type { OutputOf } from "../../shared/api/endpoints.ts";
import { RANGES, type Range, type RecordFilter, type Totals } from "../../shared/api/records.ts";
import { CHARGES, type ChargeKind, type MissCause } from "../../shared/record.ts";
import { type Facet, MEASURES, type Period, type RequestSums, type Sums } from "../store/request-sums.ts";
import { HOUR_MS } from "../time.ts";
import { ADVISED, advisedOf } from "./advice/saved.ts";
import { FIGURES, figuresIn, mostSavedFirst, mostSpentFirst, ratio, summed } from "./figures.ts";
import { daysIn, lastDays, nearestMidnight, startOfDay, startOfRange } from "./periods.ts";

type Overview = Omit<OutputOf<"getOverview">, "hasTraffic" | "conversations">;

const SAVING = ["requests", "originalTokens", "tokensSaved", "savedUsd", "priced"] as const;
const CHARGED = ["requests", "billedTokens", "spentUsd", "spends"] as const;
const REPLIES = ["requests", "completionTokens"] as const;

const savingOf = ({ requests, tokensSaved, savedUsd, priced }: Pick<Sums, (typeof SAVING)[number]>) => ({
  requests,
  tokensSaved,
  savedUsd: priced ? savedUsd : null,
});

const chargeOf = ({ billedTokens, spentUsd, spends }: Pick<Sums, (typeof CHARGED)[number]>) => ({
  tokens: billedTokens,
  usd: spends ? spentUsd : null,
});

export function overviewOf(sums: RequestSums, shown: Range, filter: RecordFilter, now: number): Overview {
  const { conversation } = filter;
  const periodOf = (span: Range): Period =>
    conversation
      ? { scope: `conversation ${conversation}`, start: startOfRange(span, now) }
      : lastDays(daysIn(span, now), now);
  const over = <Wanted extends keyof Sums>(span: Range, facet: Facet, measures: readonly Wanted[]) =>
    sums.since(periodOf(span), { facet, by: "name", measures }, filter);
  const breakdown = (facet: Facet) =>
    over(shown, facet, FIGURES)
      .map((row) => ({ name: row.name, ...figuresIn(row) }))
      .sort(mostSpentFirst);

  const midnight = startOfDay(now);
  const isHourly = shown === "today";
  const period: Period = isHourly && !conversation ? { scope: "hours", start: midnight } : periodOf(shown);
  const hourOf = (start: number) => start - ((start - midnight) % HOUR_MS);
  const slotOf = isHourly ? hourOf : conversation ? startOfDay : nearestMidnight;
  const rows = sums.since(period, { facet: "total", by: "start", measures: FIGURES }, filter);
  const slots = groupBy(rows, ({ start }) => slotOf(start));
  const starts = isHourly
    ? range(midnight, now + 1, HOUR_MS)
    : range(1 - daysIn(shown, now), 1).map((day) => startOfDay(now, day));

  const replies = over("30d", "reply", REPLIES);
  function replyLength(kind: string) {
    const { requests, completionTokens } = summed(replies.filter(({ name }) => name === kind));
    return { requests, average: ratio(completionTokens, requests) };
  }

  const advised = advisedOf(over(shown, "advice", ADVISED));
  const charged = over(shown, "charge", CHARGED);
  return {
    totals: mapValues(RANGES, (_, span) =>
      totalsOf(summed(over(span, "total", MEASURES)), summed(over(span, "watchOnly", SAVING))),
    ),
    series: starts.map((start) => ({ start, ...figuresIn(summed(slots[start] ?? [])) })),
    byProject: breakdown("project"),
    byAgent: breakdown("agent"),
    byModel: breakdown("model"),
    byCharge: (Object.keys(CHARGES) as ChargeKind[]).flatMap((kind) =>
      charged.filter(({ name }) => name === kind).map((row) => ({ kind, ...chargeOf(row) })),
    ),
    byCacheMiss: over(shown, "cacheMiss", CHARGED)
      .map((row) => ({ cause: row.name as MissCause, requests: row.requests, ...chargeOf(row) }))
      .sort((a, b) => (b.usd ?? 0) - (a.usd ?? 0) || b.tokens - a.tokens),
    advised: advised.requests ? advised.saved : null,
    byTechnique: over(shown, "technique", SAVING)
      .map((row) => ({ name: row.name, ...savingOf(row) }))
      .sort(mostSavedFirst),
    replyTokens: { styled: replyLength("styled"), plain: replyLength("plain") },
    projects: sums.origins("project"),
    agents: sums.origins("agent"),
  };
}

export const totalsOf = (all: Sums, watched: Sums): Totals => ({
  ...figuresIn(all),
  originalTokens: all.originalTokens,
  costUsd: all.priced ? all.costUsd : null,
  estimatedRequests: all.estimated,
  estimatedUsageRequests: all.guessed,
  unpricedRequests: all.unpriced,
  unbilledRequests: all.requests - all.priced - all.unpriced,
  subscriptionRequests: all.subscription,
  cacheHitRate: ratio(all.cacheReadTokens, all.promptTokens),
  avgDurationMs: ratio(all.durationMs, all.requests),
  watchOnly: { ...savingOf(watched), originalTokens: watched.originalTokens },
});

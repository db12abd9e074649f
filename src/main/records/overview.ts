import { groupBy, range, uniq } from "es-toolkit";
import type { OutputOf } from "../../shared/api/endpoints.ts";
import type { RecordFilter, Totals } from "../../shared/api/records.ts";
import { type Facet, MEASURES, type Period, type RequestSums, type Sums } from "../store/request-sums.ts";
import { HOUR_MS } from "../time.ts";
import { mostSavedFirst, ratio, summed } from "./figures.ts";
import { lastDays, nearestMidnight, startOfDay } from "./periods.ts";

const DAYS = { today: 1, "7d": 7, "30d": 30 };
type Range = keyof typeof DAYS;
type Figures = Omit<OutputOf<"getOverview">, "hasTraffic" | "conversations">;

const SAVING = ["requests", "tokensSaved", "savedUsd", "priced"] as const;

const savingOf = ({ requests, tokensSaved, savedUsd, priced }: Pick<Sums, (typeof SAVING)[number]>) => ({
  requests,
  tokensSaved,
  savedUsd: priced ? savedUsd : null,
});

export function overviewOf(sums: RequestSums, shown: Range, filter: RecordFilter, now: number): Figures {
  const { conversation } = filter;
  function periodOf(span: Range): Period {
    const start = startOfDay(now, 1 - DAYS[span]);
    if (conversation) return { scope: `conversation ${conversation}`, start };
    return span === "today" ? { scope: "hours", start } : lastDays(DAYS[span], now);
  }
  const overTime = (span: Range, facet: Facet) =>
    sums.since(periodOf(span), { facet, by: "start", measures: MEASURES }, filter);
  const traffic = { today: overTime("today", "total"), "7d": overTime("7d", "total"), "30d": overTime("30d", "total") };
  const totals = (span: Range) => totalsOf(summed(traffic[span]), summed(overTime(span, "watchOnly")));

  const breakdown = (facet: Facet, by: "agent" | "name") =>
    sums
      .since(periodOf(shown), { facet, by, measures: SAVING }, filter)
      .map((row) => ({ name: row[by], ...savingOf(row) }))
      .sort(mostSavedFirst);

  const midnight = startOfDay(now);
  const hourOf = (start: number) => start - ((start - midnight) % HOUR_MS);
  const dayOf = conversation ? startOfDay : nearestMidnight;
  const slots = groupBy(traffic[shown], ({ start }) => (shown === "today" ? hourOf(start) : dayOf(start)));
  const starts =
    shown === "today"
      ? range(midnight, now + 1, HOUR_MS)
      : range(1 - DAYS[shown], 1).map((day) => startOfDay(now, day));

  const replyMeasures = ["requests", "completionTokens"] as const;
  const replies = sums.since(periodOf("30d"), { facet: "reply", by: "name", measures: replyMeasures }, filter);
  function replyLength(kind: string) {
    const { requests, completionTokens } = summed(replies.filter(({ name }) => name === kind));
    return { requests, average: ratio(completionTokens, requests) };
  }

  const origins = sums.origins();
  return {
    totals: { today: totals("today"), "7d": totals("7d"), "30d": totals("30d") },
    series: starts.map((start) => ({ start, ...savingOf(summed(slots[start] ?? [])) })),
    byAgent: breakdown("total", "agent"),
    byModel: breakdown("model", "name"),
    byTechnique: breakdown("technique", "name"),
    replyTokens: { styled: replyLength("styled"), plain: replyLength("plain") },
    projects: uniq(origins.flatMap(({ project }) => project ?? [])),
    agents: uniq(origins.map(({ agent }) => agent)),
  };
}

const totalsOf = (all: Sums, watched: Sums): Totals => ({
  ...savingOf(all),
  originalTokens: all.originalTokens,
  costUsd: all.priced ? all.costUsd : null,
  estimatedRequests: all.estimated,
  unpricedRequests: all.unpriced,
  subscriptionRequests: all.subscription,
  cacheHitRate: ratio(all.cacheReadTokens, all.promptTokens),
  avgDurationMs: ratio(all.durationMs, all.requests),
  watchOnly: { ...savingOf(watched), originalTokens: watched.originalTokens },
});

import { round } from "es-toolkit";
import type { OutputOf } from "../../shared/api/endpoints.ts";
import { type Facet, MEASURES, type Period, type RequestSums, type Sums } from "../store/request-sums.ts";
import { mostSavedFirst, ratio, summed } from "./figures.ts";
import { last24Hours, lastDays } from "./periods.ts";

const COSTLIEST_PROGRAMS = 20;

const byName = (sums: RequestSums, period: Period, facet: Facet) =>
  sums.since(period, { facet, by: "name", measures: MEASURES });

/** Over the requests that were changed. */
const averagePercent = ({ percent, requests, skipped }: Sums) => round(ratio(percent, requests - skipped) ?? 0, 2);
const counted = ({ requests, tokensSaved }: Sums) => ({ count: requests, tokensSaved });
const averaged = (row: Sums) => ({ ...counted(row), avgSavingsPct: averagePercent(row) });

export function compressionAnalytics(
  sums: RequestSums,
  since: "24h" | "7d" | "30d" | "all",
  now: number,
): OutputOf<"getCompressionAnalytics"> {
  const everything: Period = { scope: "days", start: 0 };
  const period = { "24h": last24Hours(now), "7d": lastDays(7, now), "30d": lastDays(30, now), all: everything }[since];
  const mapOf = <Value>(facet: Facet, toValue: (row: Sums) => Value) =>
    Object.fromEntries(byName(sums, period, facet).map((row) => [row.name, toValue(row)]));
  const all = summed(byName(sums, period, "total"));
  return {
    totalRequests: all.requests,
    totalTokensSaved: all.tokensSaved,
    avgSavingsPct: averagePercent(all),
    avgDurationMs: round(ratio(all.durationMs, all.requests) ?? 0, 2),
    byMode: mapOf("mode", (row) => ({ ...averaged(row), skipped: row.skipped })),
    byEngine: mapOf("engine", averaged),
    byCompressionCombo: mapOf("combo", counted),
    byProvider: mapOf("provider", counted),
    totalSkipped: all.skipped,
    bySkipReason: mapOf("skip", (row) => row.requests),
    realUsage: {
      requestsWithReceipts: all.receipts,
      promptTokens: all.promptTokens,
      completionTokens: all.completionTokens,
      cacheReadTokens: all.cacheReadTokens,
      cacheWriteTokens: all.cacheWriteTokens,
      estimatedUsdSaved: all.priced ? all.savedUsd : null,
    },
  };
}

export function engineAnalytics(
  sums: RequestSums,
  { engineId, days }: { engineId: string; days: number },
  now: number,
): OutputOf<"getEngineAnalytics"> {
  const all = summed(byName(sums, lastDays(days, now), "engine").filter(({ name }) => name === engineId));
  return { engineId, runs: all.requests, tokensSaved: all.tokensSaved, avgSavingsPercent: averagePercent(all), days };
}

export function outputStats(sums: RequestSums, days: number, now: number): OutputOf<"getOutputStats"> {
  const rowsOf = (facet: Facet) =>
    sums
      .since(lastDays(days, now), { facet, by: "name", measures: ["requests", "originalTokens", "tokensSaved"] })
      .map(({ requests, ...row }) => ({ ...row, results: requests }));
  const sent = (row: { originalTokens: number; tokensSaved: number }) => row.originalTokens - row.tokensSaved;
  return {
    days,
    filters: rowsOf("filter")
      .sort(mostSavedFirst)
      .map(({ name, ...row }) => ({ filter: name, ...row })),
    unfiltered: rowsOf("unfiltered")
      .sort((a, b) => sent(b) - sent(a))
      .slice(0, COSTLIEST_PROGRAMS)
      .map(({ name, ...row }) => ({ program: name, ...row })),
  };
}

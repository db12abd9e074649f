import { groupBy, sumBy } from "es-toolkit";
import type { RequestRecord } from "../../shared/record.ts";
import type { Tally } from "../store/request-sums.ts";

/** A refused or abandoned request was not charged for, so it saved nothing. */
export const wasBilled = ({ status, usage }: RequestRecord) => usage !== null || (status >= 200 && status < 300);

/** What a record adds to the sums: `overview` can be narrowed to a conversation, `analytics` cannot. */
export function talliesOf(record: RequestRecord): { overview: Tally[]; analytics: Tally[] } {
  const billed = wasBilled(record);
  const saves = billed && !record.watchOnly;
  const whole = sumsOf(record, saves);
  const { requests, tokensSaved, savedUsd, priced, percent, skipped } = whole;
  const overview: Tally[] = [
    { facet: "total", name: "", ...whole },
    { facet: "model", name: record.model, requests, tokensSaved, savedUsd, priced },
  ];
  const analytics: Tally[] = [
    { facet: "mode", name: record.mode, requests, tokensSaved, percent, skipped },
    { facet: "provider", name: record.provider, requests, tokensSaved },
  ];
  if (skipped) {
    analytics.push({ facet: "skip", name: saves && record.mode !== "off" ? "no_savings" : "excluded", requests: 1 });
  }
  if (record.usage) {
    const name = record.outputStyles.length && !record.watchOnly ? "styled" : "plain";
    overview.push({ facet: "reply", name, requests: 1, completionTokens: record.usage.completionTokens });
  }
  if (billed && record.watchOnly) overview.push({ facet: "watchOnly", name: "", ...sumsOf(record, true) });
  if (!saves) return { overview, analytics };
  if (record.compressionComboId)
    analytics.push({ facet: "combo", name: record.compressionComboId, requests, tokensSaved });
  return {
    overview: overview.concat(byTechnique(record)),
    analytics: analytics.concat(byEngine(record), byOutput(record)),
  };
}

function sumsOf(record: RequestRecord, saves: boolean) {
  const billed = wasBilled(record);
  const tokensSaved = saves ? record.originalTokens - record.compressedTokens : 0;
  return {
    ...record.usage,
    requests: 1,
    originalTokens: billed ? record.originalTokens : 0,
    tokensSaved,
    percent: saves ? record.savingsPercent : 0,
    savedUsd: saves ? (record.savedUsd ?? 0) : 0,
    costUsd: record.costUsd ?? 0,
    priced: Number(billed && record.savedUsd !== null),
    estimated: Number(billed && record.priceSource === "estimated"),
    unpriced: Number(billed && record.savedUsd === null),
    subscription: Number(record.subscription),
    skipped: Number(tokensSaved === 0),
    fallbacks: Number(record.skips.some(({ reason }) => reason.startsWith("it would have lost"))),
    durationMs: record.durationMs,
    receipts: Number(record.usage !== null),
  };
}

/** Each cost is a row of its own, and the gain before them is shared out by tokens, so the rows add up to the net. */
function byTechnique({ steps, savedUsd, checkpoint }: RequestRecord): Tally[] {
  const checkpointUsd = savedUsd === null ? 0 : (checkpoint?.costUsd ?? 0);
  const gainUsd = (savedUsd ?? 0) + checkpointUsd - sumBy(steps, (step) => step.savedUsd ?? 0);
  const gainTokens = sumBy(steps, (step) => (step.savedUsd === undefined ? step.tokensSaved : 0));
  const usdOf = (step: (typeof steps)[number]) =>
    step.savedUsd ?? (gainTokens && (gainUsd * step.tokensSaved) / gainTokens);
  const common = { facet: "technique", requests: 1, priced: Number(savedUsd !== null) } as const;
  const tallies = Object.entries(groupBy(steps, (step) => step.technique)).map(([name, alike]): Tally => {
    const tokensSaved = sumBy(alike, (step) => step.tokensSaved);
    return { ...common, name, tokensSaved, savedUsd: sumBy(alike, usdOf) };
  });
  return checkpointUsd ? [...tallies, { ...common, name: "checkpoint", savedUsd: -checkpointUsd }] : tallies;
}

const byEngine = ({ engineBreakdown }: RequestRecord): Tally[] =>
  engineBreakdown.map(({ engine, originalTokens, compressedTokens, savingsPercent }) => ({
    facet: "engine",
    name: engine,
    requests: 1,
    tokensSaved: originalTokens - compressedTokens,
    percent: savingsPercent,
  }));

const byOutput = ({ outputs }: RequestRecord): Tally[] =>
  outputs.map(({ program, filter, originalTokens, tokensSaved }) => ({
    facet: filter ? "filter" : "unfiltered",
    name: filter ?? program,
    requests: 1,
    originalTokens,
    tokensSaved,
  }));

import { groupBy, pick, sumBy } from "es-toolkit";
import { type Charge, type RequestRecord, wasAnswered, wasBilled } from "../../shared/record.ts";
import type { Facet, Tally } from "../store/request-sums.ts";
import { byAdvice } from "./advice/saved.ts";
import { FIGURES } from "./figures.ts";

/** What counts as saved: nothing of a request that was only watched, or that must be sent again. */
export function realSaving(record: RequestRecord): { tokensSaved: number; savedUsd: number | null } {
  return wasAnswered(record) && !record.watchOnly
    ? plannedSaving(record)
    : { tokensSaved: 0, savedUsd: record.savedUsd === null ? null : 0 };
}

export const plannedSaving = ({ originalTokens, compressedTokens, savedUsd }: RequestRecord) => ({
  tokensSaved: originalTokens - compressedTokens,
  savedUsd,
});

/** What a record adds to the sums: `overview` can be narrowed to a conversation, `analytics` cannot. */
export function talliesOf(record: RequestRecord): Record<"overview" | "analytics" | "session", Tally[]> {
  const answered = wasAnswered(record);
  const saves = answered && !record.watchOnly;
  const whole = sumsOf(record, saves);
  const { requests, tokensSaved, percent, skipped } = whole;
  const figures = pick(whole, FIGURES);
  const overview: Tally[] = [
    { facet: "total", name: "", ...whole },
    { facet: "agent", name: record.agent, ...figures },
    { facet: "project", name: record.project ?? "", ...figures },
    { facet: "model", name: record.model, ...figures },
    ...byCharge(record),
    ...byCacheMiss(record),
    ...byAdvice(record),
  ];
  const part = { ...figures, ...pick(whole, ["estimated", "guessed", "subscription"]) };
  const session: Tally[] = [{ facet: "part", name: `${record.kind} ${record.conversation}`, ...part }];
  const analytics: Tally[] = [
    { facet: "mode", name: record.mode, requests, tokensSaved, percent, skipped },
    { facet: "provider", name: record.provider, requests, tokensSaved },
  ];
  if (skipped) {
    analytics.push({ facet: "skip", name: saves && record.mode !== "off" ? "no_savings" : "excluded", requests: 1 });
  }
  if (record.usage && answered && record.conversation && !record.usageEstimated) {
    const name = record.outputStyles.length && !record.watchOnly ? "styled" : "plain";
    overview.push({ facet: "reply", name, requests: 1, completionTokens: record.usage.completionTokens });
  }
  if (answered && record.watchOnly) overview.push({ facet: "watchOnly", name: "", ...sumsOf(record, true) });
  if (!saves) return { overview, analytics, session };
  if (record.compressionComboId)
    analytics.push({ facet: "combo", name: record.compressionComboId, requests, tokensSaved });
  return {
    overview: overview.concat(byTechnique(record)),
    analytics: analytics.concat(byEngine(record), byOutput(record)),
    session,
  };
}

function sumsOf(record: RequestRecord, saves: boolean) {
  const billed = wasBilled(record);
  const { tokensSaved, savedUsd } = saves ? plannedSaving(record) : realSaving(record);
  const { spentUsd, charges = [], steps } = record;
  // The recall tool is a cost of every request, and no change to one.
  const skipped = tokensSaved === 0 || (steps.length === 1 && steps[0]?.technique === "recallTool");
  return {
    ...record.usage,
    requests: 1,
    originalTokens: billed ? record.originalTokens : 0,
    tokensSaved,
    percent: saves && !skipped ? record.savingsPercent : 0,
    savedUsd: savedUsd ?? 0,
    spentUsd: spentUsd ?? 0,
    baselineUsd: spentUsd === null ? 0 : spentUsd + (savedUsd ?? 0),
    spends: Number(spentUsd !== null),
    billedTokens: sumBy(charges, ({ tokens }) => tokens),
    guessed: Number(Boolean(record.usageEstimated)),
    costUsd: record.costUsd ?? 0,
    priced: Number(billed && record.savedUsd !== null),
    estimated: Number(billed && record.priceSource === "estimated"),
    unpriced: Number(billed && record.savedUsd === null),
    subscription: Number(record.subscription),
    skipped: Number(skipped),
    fallbacks: Number(record.skips.some(({ reason }) => reason.startsWith("it would have lost"))),
    durationMs: record.durationMs,
    receipts: Number(record.usage !== null),
  };
}

const charged = (facet: Facet, name: string, { tokens, usd }: Pick<Charge, "tokens" | "usd">): Tally => ({
  facet,
  name,
  requests: 1,
  billedTokens: tokens,
  spentUsd: usd ?? 0,
  spends: Number(usd !== null),
});

const byCharge = ({ charges = [] }: RequestRecord) => charges.map((charge) => charged("charge", charge.kind, charge));

const byCacheMiss = ({ cacheMiss: miss }: RequestRecord) => (miss ? [charged("cacheMiss", miss.cause, miss)] : []);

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

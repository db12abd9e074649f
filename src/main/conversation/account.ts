import { sumBy, uniqBy } from "es-toolkit";
import type { RequestRecord, SegmentView, Usage } from "../../shared/record.ts";
import { outputsOf, percent, rulesOf, savingsByEngine, savingsByStep, viewsOf } from "../accounting/breakdown.ts";
import type { Measurer } from "../accounting/measure.ts";
import { type Money, moneyOf } from "../accounting/savings.ts";
import type { Prepared, Turn } from "./turn.ts";

type Circumstances = "id" | "agent" | "project" | "provider" | "dialect" | "status" | "subscription" | "sample";

/** The part of a record that follows from the prompt and the usage. */
export type Figures = Omit<RequestRecord, Circumstances | "durationMs" | "rtkRawOutputPointers">;

/** The smallest prefix that providers cache without being asked. */
const IMPLICIT_CACHE_TOKENS = 1024;
const MAX_SKIPS = 50;

export async function account(
  turn: Turn,
  prepared: Prepared,
  { measurer, usage, watchOnly = false }: { measurer: Measurer; usage?: Usage; watchOnly?: boolean },
): Promise<{ figures: Figures; views: SegmentView[] }> {
  const { price, replay } = turn;
  const plan = prepared.escalated ?? turn.plan;
  const { notes, outcomes } = prepared;
  const start = replay.thread.system.length;
  const [segments, toolTokens, styleTokens] = await Promise.all([
    measurer.segments(prepared.sent),
    measurer.fixture(turn.prompt.tools),
    measurer.fixture(notes.styles?.text),
  ]);
  // Under watch-only the agent saw everything, so it repeated no call for want of what was left out.
  const refetched = new Set(watchOnly ? [] : notes.refetched.map((index) => start + index));
  const refetchedTokens = sumBy([...refetched], (index) => segments[index]?.before ?? 0);

  const originalTokens = toolTokens + sumBy(segments, ({ before }) => before) - refetchedTokens;
  const compressedTokens = toolTokens + styleTokens + sumBy(segments, ({ after }) => after);
  const steps = savingsByStep(segments);
  const lossUsd: { styles?: number; recall?: number } = {};

  let money: Money | undefined;
  if (usage && price) {
    const head = { before: toolTokens, after: toolTokens + styleTokens };
    // Without Pith, what the agent fetched again would not be in the prompt.
    const rest = segments.map((segment, index) => (refetched.has(index) ? { ...segment, before: 0 } : segment));
    const replayed = start + replay.sent.history.length;
    const fresh = segments
      .slice(replayed)
      .map((entry, at) => ({ ...entry.segment, refetched: refetched.has(replayed + at) }));
    const asked = fresh.filter(({ role }) => role === "tool" || role === "user");
    const changedAt = wasCached(turn) ? firstChange(turn, prepared) : undefined;
    const bill = {
      stretches: [head, ...rest],
      replayed: replay.parent ? 1 + replayed : 0,
      previousPromptTokens: replay.parent?.promptTokens,
      brokeCacheAt: changedAt === undefined ? undefined : 1 + changedAt,
      extraCall: asked.length > 0 && asked.every((segment) => segment.refetched),
      watchOnly,
      usage,
    };
    money = moneyOf(bill, price.ratesAt(usage.promptTokens));
    const { savedUsd, stretchUsd } = money;
    lossUsd.styles = stretchUsd[0] ?? 0;
    lossUsd.recall = bill.extraCall ? savedUsd : sumBy([...refetched], (index) => stretchUsd[1 + index] ?? 0);
  }
  const losses = [
    { engine: "styles", technique: "outputStyles", tokensSaved: -styleTokens, savedUsd: lossUsd.styles },
    { engine: "recall", technique: "refetched", tokensSaved: -refetchedTokens, savedUsd: lossUsd.recall },
  ].filter(({ tokensSaved }) => tokensSaved < 0);

  const figures: Figures = {
    timestamp: turn.now,
    conversation: replay.conversation,
    turn: segments.at(-1)?.segment.turn ?? 0,
    model: turn.model,
    watchOnly,
    mode: plan.mode,
    source: plan.source,
    engine: plan.mode === "stacked" ? "stacked" : (plan.pipeline.at(-1)?.engine ?? null),
    compressionComboId: plan.comboId,
    outputStyles: notes.styles?.ids ?? [],
    checkpoint: prepared.checkpoint ? { reason: prepared.checkpoint, costUsd: money?.rewriteUsd ?? null } : null,
    ultraTier: prepared.ultraTier ?? null,
    originalTokens,
    compressedTokens,
    savingsPercent: percent(originalTokens - compressedTokens, originalTokens),
    techniquesUsed: steps.map(({ technique }) => technique),
    rulesApplied: rulesOf(outcomes),
    steps: [...steps, ...losses],
    engineBreakdown: savingsByEngine(steps, originalTokens),
    outputs: outputsOf(segments, outcomes),
    skips: uniqBy(prepared.skips, ({ step, reason }) => step + reason).slice(0, MAX_SKIPS),
    usage: usage ?? null,
    costUsd: money?.costUsd ?? null,
    savedUsd: money?.savedUsd ?? null,
    priceSource: price?.source ?? null,
    pricedAs: price?.pricedAs ?? null,
  };
  return { figures, views: viewsOf(segments, outcomes) };
}

/** Whether the provider would still have had the previous request in its cache. */
function wasCached({ replay: { parent }, prompt, now }: Turn): boolean {
  if (!parent || now - parent.sentAt > prompt.cacheLifeMs) return false;
  return Boolean(parent.cachedTokens) || (prompt.cachesUnasked && (parent.promptTokens ?? 0) >= IMPLICIT_CACHE_TOKENS);
}

/** The first segment that goes differently from last time; -1 stands for the added instructions. */
function firstChange({ replay }: Turn, { sent, notes }: Prepared): number | undefined {
  if (notes.styles?.text !== replay.sent.notes.styles?.text) return -1;
  const start = replay.thread.system.length;
  const at = replay.sent.history.findIndex(({ form }, index) => form?.text !== sent[start + index]?.form?.text);
  return at < 0 ? undefined : start + at;
}

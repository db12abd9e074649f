import { sumBy, uniqBy } from "es-toolkit";
import type { RequestRecord, SegmentView } from "../../shared/record.ts";
import { outputsOf, percent, rulesOf, savingsByEngine, savingsByStep, viewsOf } from "../accounting/breakdown.ts";
import type { Measurer } from "../accounting/measure.ts";
import { isPlausible } from "../accounting/token-ratio.ts";
import { agingOf } from "../plan/aging.ts";
import { turnOf } from "../prompt/prompt.ts";
import { contextOf } from "./context.ts";
import { type Layout, layoutOf } from "./layout.ts";
import { moneyOf, type Served } from "./money.ts";
import { sampleOf, sizesOf, totalOf } from "./sizes.ts";
import type { TokenRatios } from "./token-ratios.ts";
import type { Draft, Turn } from "./turn.ts";

type Caller = "agent" | "project" | "session" | "kind";
type Circumstances = "id" | Caller | "provider" | "dialect" | "status" | "subscription" | "sample";

/** The part of a record that follows from the prompt and the reply. */
export type Figures = Omit<RequestRecord, Circumstances | "durationMs" | "rtkRawOutputPointers">;

const MAX_SKIPS = 50;

export async function figuresOf(
  turn: Turn,
  draft: Draft,
  { measurer, ratios }: { measurer: Measurer; ratios?: TokenRatios },
  served: Served = { model: turn.model, prices: [] },
): Promise<{ figures: Figures; views: SegmentView[]; layout: Layout; unreadUsd?: number }> {
  const { reply, watchOnly = false } = served;
  const plan = draft.escalated ?? turn.plan;
  const { notes, worked } = draft;
  const sizes = await sizesOf(turn, draft, measurer);
  // A provider that searched or compacted has counted more than the prompt.
  const usage = reply?.passes || reply?.searches ? undefined : reply?.usage;
  const ratio = ratios?.of(served.model, usage && sampleOf(turn, draft, sizes, usage, watchOnly)) ?? 1;
  const layout = layoutOf(turn, draft, sizes, ratio, watchOnly);
  const money = moneyOf(turn, layout, ratio, served);

  const all = [...sizes.system, ...sizes.items].map((measured) => ({
    ...measured,
    before: Math.round(measured.before * ratio),
    after: Math.round(measured.after * ratio),
  }));
  // Where our count misses the provider's, the difference is in what Pith left alone.
  const sent = totalOf(layout.stretches, watchOnly ? "before" : "after");
  const unseen = usage && isPlausible(usage.promptTokens / sent) ? usage.promptTokens - sent : 0;
  const originalTokens = Math.round(totalOf(layout.stretches, "before") + unseen);
  const compressedTokens = Math.max(Math.round(totalOf(layout.stretches, "after") + unseen), 0);
  const steps = savingsByStep(all);
  const { dropped } = notes.thought;
  if (dropped) steps.push({ engine: agingOf(plan)?.level ?? "balanced", technique: "thinking", tokensSaved: dropped });
  const losses = layout.losses
    .map(({ tokens, ...loss }, at) => ({
      ...loss,
      tokensSaved: -Math.round(sumBy(tokens, ([, count]) => count)),
      savedUsd: money.lossesUsd?.[at],
    }))
    .filter(({ tokensSaved }) => tokensSaved < 0);

  const figures: Figures = {
    timestamp: turn.now,
    conversation: turn.past.conversation,
    turn: turnOf(turn.prompt),
    model: served.model,
    watchOnly,
    mode: plan.mode,
    source: plan.source,
    engine: plan.mode === "stacked" ? "stacked" : (plan.pipeline.at(-1)?.engine ?? null),
    compressionComboId: plan.comboId,
    outputStyles: notes.styles?.ids ?? [],
    checkpoint: draft.checkpoint ? { reason: draft.checkpoint, costUsd: money.rewriteUsd ?? null } : null,
    misses: draft.misses,
    ultraTier: draft.ultraTier ?? null,
    originalTokens,
    compressedTokens,
    savingsPercent: percent(originalTokens - compressedTokens, originalTokens),
    context: contextOf(turn, draft, sizes, ratio, compressedTokens),
    tokenRatio: ratio,
    techniquesUsed: steps.map(({ technique }) => technique),
    rulesApplied: rulesOf(all, worked),
    steps: [...steps, ...losses],
    engineBreakdown: savingsByEngine(steps, originalTokens),
    outputs: outputsOf(all, worked),
    skips: uniqBy(draft.skips, ({ step, reason }) => step + reason).slice(0, MAX_SKIPS),
    ...money.fields,
  };
  return { figures, views: viewsOf(all, worked), layout, unreadUsd: money.unreadUsd };
}

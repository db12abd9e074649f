import { sum, sumBy, uniqBy } from "es-toolkit";
import type { RequestRecord, SegmentView, Usage } from "../../shared/record.ts";
import { outputsOf, percent, rulesOf, savingsByEngine, savingsByStep, viewsOf } from "../accounting/breakdown.ts";
import type { Measured, Measurer } from "../accounting/measure.ts";
import { type Money, moneyOf } from "../accounting/savings.ts";
import { cacheTermsOf, isCached } from "../cache/terms.ts";
import { agingOf } from "../plan/aging.ts";
import { turnOf } from "../prompt/prompt.ts";
import type { Draft, Turn } from "./turn.ts";

type Circumstances = "id" | "agent" | "project" | "provider" | "dialect" | "status" | "subscription" | "sample";

/** The part of a record that follows from the prompt and the usage. */
export type Figures = Omit<RequestRecord, Circumstances | "durationMs" | "rtkRawOutputPointers">;

/** No provider counts more than this many tokens for each of ours. */
const MAX_TOKEN_RATIO = 1.7;
const MAX_SKIPS = 50;

export async function figuresOf(
  turn: Turn,
  draft: Draft,
  { measurer, usage, watchOnly = false }: { measurer: Measurer; usage?: Usage; watchOnly?: boolean },
): Promise<{ figures: Figures; views: SegmentView[] }> {
  const { price, past, prompt } = turn;
  const plan = draft.escalated ?? turn.plan;
  const { notes, worked } = draft;
  const [system, items, tools, [styleTokens = 0]] = await Promise.all([
    measurer.items(draft.system),
    measurer.items(draft.items),
    measurer.tools(prompt.head.tools).then(sum),
    measurer.fixtures([notes.styles?.text ?? ""]),
  ]);
  const all = [...system, ...items];
  const total = (part: Measured[], size: "before" | "after") => sumBy(part, (measured) => measured[size]);
  // Thinking that is left out stood early in the prompt, so it is priced with the head.
  const { dropped } = notes.thought;
  const head = {
    before: tools + total(system, "before") + dropped,
    after: tools + total(system, "after") + styleTokens,
  };
  // Under watch-only the agent saw everything, so it repeated no call for want of what was left out.
  const refetched = new Set(watchOnly ? [] : notes.refetched);
  const refetchedTokens = sumBy([...refetched], (index) => items[index]?.before ?? 0);

  const originalTokens = head.before + total(items, "before") - refetchedTokens;
  const compressedTokens = head.after + total(items, "after");
  const steps = savingsByStep(all);
  if (dropped) steps.push({ engine: agingOf(plan)?.level ?? "balanced", technique: "thinking", tokensSaved: dropped });
  const lossUsd: { styles?: number; recall?: number } = {};

  let money: Money | undefined;
  if (usage && price) {
    const replayed = past.sent.forms.length;
    const isAsked = ({ item }: Measured) => item.role === "tool" || item.role === "user";
    const asked = items.flatMap((measured, index) => (index >= replayed && isAsked(measured) ? index : []));
    // What was read tells more than the clock. The head alone may have been kept warm by another conversation.
    const terms = cacheTermsOf(prompt, price, turn.seenLifeMs);
    const wasRead = usage.cacheReadTokens > (terms.marked ? head.after * MAX_TOKEN_RATIO : 0);
    const wasCached = past.parent && (wasRead || isCached(past.parent, terms, turn.now));
    const bill = {
      head,
      // Without Pith, what the agent fetched again would not be in the prompt.
      items: items.map((measured, index) => (refetched.has(index) ? { ...measured, before: 0 } : measured)),
      replayed: past.parent && replayed,
      previousPromptTokens: past.parent?.promptTokens,
      brokeCacheAt: wasCached && (draft.changedAt ?? Infinity) < replayed ? draft.changedAt : undefined,
      extraCall: asked.length > 0 && asked.every((index) => refetched.has(index)),
      watchOnly,
      usage,
    };
    money = moneyOf(bill, price.ratesAt(usage.promptTokens));
    const { savedUsd, headUsdPerToken, itemUsd } = money;
    lossUsd.styles = -styleTokens * headUsdPerToken;
    lossUsd.recall = bill.extraCall ? savedUsd : sumBy([...refetched], (index) => itemUsd[index] ?? 0);
  }
  const losses = [
    { engine: "styles", technique: "outputStyles", tokensSaved: -styleTokens, savedUsd: lossUsd.styles },
    { engine: "recall", technique: "refetched", tokensSaved: -refetchedTokens, savedUsd: lossUsd.recall },
  ].filter(({ tokensSaved }) => tokensSaved < 0);

  const figures: Figures = {
    timestamp: turn.now,
    conversation: past.conversation,
    turn: turnOf(prompt),
    model: turn.model,
    watchOnly,
    mode: plan.mode,
    source: plan.source,
    engine: plan.mode === "stacked" ? "stacked" : (plan.pipeline.at(-1)?.engine ?? null),
    compressionComboId: plan.comboId,
    outputStyles: notes.styles?.ids ?? [],
    checkpoint: draft.checkpoint ? { reason: draft.checkpoint, costUsd: money?.rewriteUsd ?? null } : null,
    misses: draft.misses,
    ultraTier: draft.ultraTier ?? null,
    originalTokens,
    compressedTokens,
    savingsPercent: percent(originalTokens - compressedTokens, originalTokens),
    techniquesUsed: steps.map(({ technique }) => technique),
    rulesApplied: rulesOf(all, worked),
    steps: [...steps, ...losses],
    engineBreakdown: savingsByEngine(steps, originalTokens),
    outputs: outputsOf(all, worked),
    skips: uniqBy(draft.skips, ({ step, reason }) => step + reason).slice(0, MAX_SKIPS),
    usage: usage ?? null,
    costUsd: money?.costUsd ?? null,
    savedUsd: money?.savedUsd ?? null,
    priceSource: price?.source ?? null,
    pricedAs: price?.pricedAs ?? null,
  };
  return { figures, views: viewsOf(all, worked) };
}

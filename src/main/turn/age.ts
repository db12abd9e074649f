import { sumBy } from "es-toolkit";
import { worthAging } from "../cache/payback.ts";
import { cacheTermsOf, hasExpired } from "../cache/terms.ts";
import type { CheckpointJob } from "../compression/aging/checkpoint.ts";
import { type Due, dueItems, type Level } from "../compression/aging/lifetimes.ts";
import { isAgingStep, type Plan } from "../plan/plan.ts";
import { sentChars } from "../prompt/estimate.ts";
import { lastSigned } from "../prompt/prompt.ts";
import { jobOf, withOutcomes } from "./jobs.ts";
import type { Draft, Runners, Turn } from "./turn.ts";

/** A checkpoint that costs no cache still voids thinking, so it must bring this share of the prompt. */
const MIN_FREE_SHARE = 0.05;

export interface Aging {
  level: Level;
  /** With the aging step's own config laid over the saved settings. */
  plan: Plan;
}

export function agingOf(plan: Plan): Aging | undefined {
  const steps = plan.pipeline.filter(isAgingStep);
  if (!steps.length) return undefined;
  const level = steps.some(({ engine, intensity }) => engine === "ultra" || intensity === "ultra")
    ? "ultra"
    : "aggressive";
  const configOf = (id: string) => steps.find(({ engine }) => engine === id)?.config;
  const { aggressive, ultra } = plan.settings;
  const thresholds = { ...aggressive.thresholds, ...(configOf("aggressive")?.thresholds as object) };
  const own = {
    aggressive: { ...aggressive, ...configOf("aggressive"), thresholds },
    ultra: { ...ultra, ...configOf("ultra") },
  };
  return { level, plan: { ...plan, settings: { ...plan.settings, ...own } } };
}

/** Why a rewrite would lose no cache now, or is owed anyway. */
function freeOccasion({ past, prompt, now }: Turn): string | undefined {
  if (!past.parent || !past.sent.notes.ages) return "first seen in a mode that ages";
  return hasExpired(past.parent, cacheTermsOf(prompt), now) ? "the cache had expired" : undefined;
}

/** Ages the history if this request is an occasion for a checkpoint. */
export async function ageIfWorthwhile(turn: Turn, draft: Draft, runners: Runners): Promise<Draft> {
  const aging = agingOf(turn.plan);
  if (!aging || turn.sideCall) return draft;
  const { system, items } = draft;
  const seen = { ...draft, notes: { ...draft.notes, ages: true } };
  const due = dueItems(items, aging.plan.settings, aging.level);
  const occasion = freeOccasion(turn);
  if (occasion) {
    const isLarge = sumBy(due, ({ chars }) => chars) > sumBy([...system, ...items], sentChars) * MIN_FREE_SHARE;
    // With no earlier request and no thinking there is nothing to disturb, so the milder tiers are enough.
    const disturbs = turn.past.parent || lastSigned(turn.prompt) >= 0;
    return isLarge || !disturbs ? rewrite(turn, seen, aging, { due, reason: occasion }, runners) : seen;
  }
  const terms = cacheTermsOf(turn.prompt, turn.price);
  const worthwhile = worthAging(items, turn.past.sent.history.length, due, terms);
  const [first] = worthwhile;
  if (!first) return seen;
  const reason = "carrying old text had cost as much as the rewrite";
  return rewrite(turn, seen, aging, { due: worthwhile, from: terms.marked ? 0 : first.index, reason }, runners);
}

interface Rewrite {
  due: readonly Due[];
  reason: string;
  from?: number;
  bareAfter?: number;
}

export async function rewrite(
  turn: Turn,
  draft: Draft,
  { level, plan }: Aging,
  { due, reason, from = 0, bareAfter }: Rewrite,
  runners: Runners,
): Promise<Draft> {
  const indexes = due.map(({ index }) => index);
  const all = [...draft.items.keys()];
  const job: CheckpointJob = { ...jobOf({ ...turn, plan }, draft.items, all), indexes, level, from, bareAfter };
  const tier = level === "ultra" ? await classify(job, runners) : undefined;
  const outcomes = await runners.shorten({ ...job, classified: tier?.classified });
  const skips = [...draft.skips, ...(tier?.skips ?? []), ...outcomes.flatMap((outcome) => outcome.skips)];
  const changes = outcomes.filter((outcome) => !outcome.skips.length);
  if (!changes.length) return { ...draft, skips };
  return asCheckpoint(turn, { ...withOutcomes(draft, changes), skips, ultraTier: tier?.ultraTier }, reason);
}

/** Thinking so far was bound to the old text. All of it goes, since the thinking to come may follow no gap. */
export function asCheckpoint({ past }: Turn, draft: Draft, reason: string): Draft {
  return { ...draft, checkpoint: reason, notes: { ...draft.notes, thinkingFrom: past.thread.history.length } };
}

async function classify({ prompt, indexes, settings }: CheckpointJob, runners: Runners) {
  if (settings.ultraEngine !== "slm" && !settings.ultra.modelPath) return { ultraTier: "heuristic" as const };
  const messages = indexes.filter((index) => prompt[index]?.item.role === "assistant");
  try {
    if (!runners.pruneProse) throw new Error("no model runs here");
    const texts = await runners.pruneProse(
      messages.map((index) => prompt[index]?.item.text ?? ""),
      settings.ultra,
    );
    return { ultraTier: "slm" as const, classified: new Map(messages.map((index, at) => [index, texts[at] ?? ""])) };
  } catch (error) {
    const skips = [{ step: "ultra-slm", reason: `the heuristic ran instead: ${(error as Error).message}` }];
    return { ultraTier: "heuristic-fallback" as const, skips };
  }
}

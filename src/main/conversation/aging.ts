import { sumBy } from "es-toolkit";
import { USUAL_CACHE_RATES } from "../accounting/prices.ts";
import type { CheckpointJob } from "../compression/aging/checkpoint.ts";
import { type Due, dueSegments, type Level } from "../compression/aging/lifetimes.ts";
import { type CacheTerms, sentChars, worthAging } from "../compression/aging/payback.ts";
import { isAgingStep } from "../compression/cache-awareness.ts";
import type { Plan } from "../compression/plan.ts";
import { jobOf, withOutcomes } from "./jobs.ts";
import type { Prepared, Runners, Turn } from "./turn.ts";

const HOUR_MS = 3_600_000;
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

function cacheTermsOf({ price, prompt }: Turn): CacheTerms {
  const rates = price?.ratesAt(0);
  const readsUpToChange = prompt.cachesUnasked && !prompt.cacheMarked;
  if (!rates?.input) return { read: USUAL_CACHE_RATES.cacheRead, write: USUAL_CACHE_RATES.cacheWrite, readsUpToChange };
  const write = prompt.cacheMarked && prompt.cacheLifeMs >= HOUR_MS ? rates.cacheWriteHour : rates.cacheWrite;
  return { read: rates.cacheRead / rates.input, write: write / rates.input, readsUpToChange };
}

/** Why a rewrite would lose no cache now, or is owed anyway. */
function freeOccasion({ replay, prompt, now }: Turn): string | undefined {
  if (!replay.parent || !replay.sent.notes.ages) return "first seen in a mode that ages";
  return now - replay.parent.sentAt > prompt.cacheLifeMs ? "the cache had expired" : undefined;
}

/** Ages the history if this request is an occasion for a checkpoint. */
export async function ageIfWorthwhile(
  turn: Turn,
  prepared: Prepared,
  aging: Aging,
  runners: Runners,
): Promise<Prepared> {
  const { sent } = prepared;
  const seen = { ...prepared, notes: { ...prepared.notes, ages: true } };
  const due = dueSegments(sent, aging.plan.settings, aging.level);
  const occasion = freeOccasion(turn);
  if (occasion) {
    const isLarge = sumBy(due, ({ chars }) => chars) > sumBy(sent, sentChars) * MIN_FREE_SHARE;
    // With no earlier request and no thinking there is nothing to disturb, so the milder tiers are enough.
    const disturbs = turn.replay.parent || turn.prompt.thinking.length;
    return isLarge || !disturbs ? rewrite(turn, seen, aging, { due, reason: occasion }, runners) : seen;
  }
  const terms = cacheTermsOf(turn);
  const cached = turn.replay.thread.system.length + turn.replay.sent.history.length;
  const worthwhile = worthAging(sent, cached, due, terms);
  const [first] = worthwhile;
  if (!first) return seen;
  const from = terms.readsUpToChange ? first.index : 0;
  return rewrite(
    turn,
    seen,
    aging,
    { due: worthwhile, from, reason: "carrying old text had cost as much as the rewrite" },
    runners,
  );
}

interface Rewrite {
  due: readonly Due[];
  reason: string;
  from?: number;
  bareAfter?: number;
}

export async function rewrite(
  turn: Turn,
  prepared: Prepared,
  { level, plan }: Aging,
  { due, reason, from = 0, bareAfter }: Rewrite,
  runners: Runners,
): Promise<Prepared> {
  const indexes = due.map(({ index }) => index);
  const all = [...prepared.sent.keys()];
  const job: CheckpointJob = { ...jobOf({ ...turn, plan }, prepared.sent, all), indexes, level, from, bareAfter };
  const tier = level === "ultra" ? await classify(job, runners) : undefined;
  const outcomes = await runners.shorten({ ...job, classified: tier?.classified });
  const skips = [...prepared.skips, ...(tier?.skips ?? []), ...outcomes.flatMap((outcome) => outcome.skips)];
  const changes = outcomes.filter((outcome) => !outcome.skips.length);
  if (!changes.length) return { ...prepared, skips };
  return asCheckpoint(turn, { ...withOutcomes(prepared, changes), skips, ultraTier: tier?.ultraTier }, reason);
}

/** Thinking so far was bound to the old text. All of it goes, since the thinking to come may follow no gap. */
export function asCheckpoint({ replay }: Turn, prepared: Prepared, reason: string): Prepared {
  return { ...prepared, checkpoint: reason, notes: { ...prepared.notes, thinkingFrom: replay.thread.history.length } };
}

async function classify({ prompt, indexes, settings }: CheckpointJob, runners: Runners) {
  if (settings.ultraEngine !== "slm" && !settings.ultra.modelPath) return { ultraTier: "heuristic" as const };
  const messages = indexes.filter((index) => prompt[index]?.segment.role === "assistant");
  try {
    if (!runners.pruneProse) throw new Error("no model runs here");
    const texts = await runners.pruneProse(
      messages.map((index) => prompt[index]?.segment.text ?? ""),
      settings.ultra,
    );
    return { ultraTier: "slm" as const, classified: new Map(messages.map((index, at) => [index, texts[at] ?? ""])) };
  } catch (error) {
    const skips = [{ step: "ultra-slm", reason: `the heuristic ran instead: ${(error as Error).message}` }];
    return { ultraTier: "heuristic-fallback" as const, skips };
  }
}

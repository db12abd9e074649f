import { sumBy } from "es-toolkit";
import { dueSegments } from "../compression/aging/lifetimes.ts";
import { escalationsOf, targetOf } from "../compression/budget.ts";
import { estimateTokens } from "../compression/estimate.ts";
import type { Plan } from "../compression/plan.ts";
import { type Aging, agingOf, asCheckpoint, rewrite } from "./aging.ts";
import { jobOf, withOutcomes } from "./jobs.ts";
import type { Prepared, Runners, Turn } from "./turn.ts";

/** A rewrite aims below the target, or the next turn would need another. */
const HEADROOM = 0.85;
/** A rewrite that cannot reach the target must at least take this share off, to be worth the cache. */
const MIN_GAIN = 0.1;
/** No text has this many times the tokens that are estimated for it, so a far smaller prompt needs no count. */
const WORST_ESTIMATE = 4;

interface Sized {
  prepared: Prepared;
  size: number;
}

/**
 * Brings a prompt within the context budget, and in a mode that ages within the model's window too. Each attempt is
 * measured, and the first that fits is sent. `fresh` are the segments that are new in this request.
 */
export async function fitToTarget(
  turn: Turn,
  prepared: Prepared,
  fresh: readonly number[],
  runners: Runners,
): Promise<Prepared> {
  const { plan, prompt, price } = turn;
  const budget = plan.settings.contextBudget;
  const escalations = plan.restores ? [] : escalationsOf(plan.pipeline, budget);
  const ages = Boolean(agingOf(plan));
  const budgeted = escalations.length > 0 || (ages && budget.mode === "floor");
  const target = Math.min(
    (budgeted ? targetOf(budget, price?.contextWindow, prompt.maxTokens) : undefined) ?? Infinity,
    (ages ? targetOf({ ...budget, policy: "reserve-output" }, price?.contextWindow, prompt.maxTokens) : undefined) ??
      Infinity,
  );
  if (target === Infinity || estimateTokens(prompt.segments, prompt.tools) * WORST_ESTIMATE <= target) return prepared;

  const sized = await measuring(turn, runners);
  let best = await sized(prepared);
  if (best.size <= target) return prepared;

  // Working harder on new text costs no cache, so every rung is tried on that first.
  const harder = escalations.map(
    (pipeline): Plan => ({
      ...plan,
      mode: "stacked",
      source: plan.source === "off" ? "default" : plan.source,
      pipeline,
    }),
  );
  const hasHistory = Boolean(turn.replay.parent);
  for (const rung of hasHistory || turn.sideCall ? harder.filter((rung) => !agingOf(rung)) : []) {
    best = await sized(await shortenAgain({ ...turn, plan: rung }, prepared, fresh, runners));
    if (best.size <= target) return best.prepared;
  }

  if (!turn.sideCall) {
    const aim = hasHistory ? target * HEADROOM : target;
    const rewritten = await rewriteToFit(turn, prepared, [plan, ...harder], aim, sized, runners);
    const gains = rewritten.size <= Math.max(target, best.size * (1 - MIN_GAIN));
    if (gains || !hasHistory) best = rewritten;
  }
  if (best.size <= target) return best.prepared;
  const reason = `the prompt was sent although its ${best.size} tokens are over the target of ${target}`;
  return { ...best.prepared, skips: [...best.prepared.skips, { step: "budget", reason }] };
}

/** Sizes by our own count, raised by as much as the provider's count of the last request exceeded ours. */
async function measuring(
  { prompt, replay }: Turn,
  { measurer }: Runners,
): Promise<(prepared: Prepared) => Promise<Sized>> {
  const count = async ({ sent, notes }: Pick<Prepared, "sent" | "notes">) =>
    sumBy(await measurer.segments(sent), ({ after }) => after) +
    (await measurer.fixture(prompt.tools)) +
    (await measurer.fixture(notes.styles?.text));
  const previous = [...replay.thread.system.map((segment) => ({ segment })), ...replay.sent.history];
  const reported = replay.parent?.promptTokens;
  const scale = reported ? Math.min(Math.max(reported / (await count({ ...replay.sent, sent: previous })), 1), 2) : 1;
  return async (prepared) => ({ prepared, size: Math.round((await count(prepared)) * scale) });
}

async function shortenAgain(
  turn: Turn,
  prepared: Prepared,
  indexes: readonly number[],
  runners: Runners,
): Promise<Prepared> {
  const again = new Set(indexes);
  const originals = prepared.sent.map((entry, index) => (again.has(index) ? { segment: entry.segment } : entry));
  return { ...withOutcomes(prepared, await runners.shorten(jobOf(turn, originals, indexes))), escalated: turn.plan };
}

async function rewriteToFit(
  turn: Turn,
  prepared: Prepared,
  [own, ...harder]: [Plan, ...Plan[]],
  aim: number,
  sized: (prepared: Prepared) => Promise<Sized>,
  runners: Runners,
): Promise<Sized> {
  const reason = `the prompt was over the ${own.settings.contextBudget.mode === "off" ? "model's window" : "context budget"}`;
  const start = turn.replay.thread.system.length;
  // Summaries stand, and so does what points to them or was written beside them.
  const unaged = [...prepared.sent.keys()].filter((index) => index >= start && !prepared.sent[index]?.form?.aged);
  let base = prepared;
  let result = await sized(prepared);
  let aging: Aging | undefined;
  for (const plan of [own, ...harder]) {
    aging = agingOf(plan);
    if (aging) {
      const due = dueSegments(base.sent, aging.plan.settings, aging.level);
      const escalated = plan === own ? undefined : plan;
      result = await sized({ ...(await rewrite(turn, base, aging, { due, reason }, runners)), escalated });
    } else if (plan !== own) {
      base = await shortenAgain({ ...turn, plan }, prepared, unaged, runners);
      const seen = Math.max(start + turn.replay.settled, turn.prompt.thinking.at(-1)?.after ?? 0);
      const disturbs = base.sent.some(
        ({ form }, index) => index < seen && form?.text !== prepared.sent[index]?.form?.text,
      );
      if (disturbs) base = asCheckpoint(turn, base, reason);
      result = await sized(base);
    }
    if (result.size <= aim) return result;
  }
  if (!aging) return result;

  // The binary search: keep as many of the latest turns whole as will fit.
  const { escalated } = result.prepared;
  const last = aging;
  const keeping = async (keptTurns: number) => {
    const due = dueSegments(base.sent, last.plan.settings, last.level, keptTurns);
    const bareAfter = last.level === "ultra" ? keptTurns : undefined;
    return sized({ ...(await rewrite(turn, base, last, { due, reason, bareAfter }, runners)), escalated });
  };
  let best = await keeping(0);
  for (let low = 0, high = (base.sent.at(-1)?.segment.turn ?? 0) + 1; best.size <= aim && high - low > 1; ) {
    const middle = (low + high) >> 1;
    const attempt = await keeping(middle);
    if (attempt.size > aim) high = middle;
    else [low, best] = [middle, attempt];
  }
  return best;
}

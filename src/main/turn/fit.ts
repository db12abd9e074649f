import { clamp, sum, sumBy } from "es-toolkit";
import { type Aging, agingOf } from "../plan/aging.ts";
import { escalationsOf, targetOf } from "../plan/budget.ts";
import type { Plan } from "../plan/plan.ts";
import { estimateTokens } from "../prompt/estimate.ts";
import { lastSigned } from "../prompt/prompt.ts";
import { dueIn, rewrite } from "./checkpoint.ts";
import { jobOf, withOutcomes } from "./jobs.ts";
import { asLastSent } from "./replay.ts";
import { type Draft, type Runners, type Turn, withSkip } from "./turn.ts";

/** A rewrite aims below the target, or the next turn would need another. */
const HEADROOM = 0.85;
/** A rewrite that cannot reach the target must at least take this share off, to be worth the cache. */
const MIN_GAIN = 0.1;
/** No text has this many times the tokens that are estimated for it, so a far smaller prompt needs no count. */
const WORST_ESTIMATE = 4;

interface Sized {
  draft: Draft;
  size: number;
}

/**
 * Brings a prompt within the context budget, and in a mode that ages within the model's window too. Each attempt is
 * measured, and the first that fits is sent. `fresh` are the items that are new in this request.
 */
export async function fitToTarget(
  turn: Turn,
  draft: Draft,
  fresh: readonly number[],
  runners: Runners,
): Promise<Draft> {
  const { plan, prompt, price } = turn;
  const budget = plan.settings.contextBudget;
  const escalations = plan.restores ? [] : escalationsOf(plan.pipeline, budget);
  // Clients compact by themselves, and do it better than a default should guess.
  const ages = (agingOf(plan)?.level ?? "balanced") !== "balanced";
  const budgeted = escalations.length > 0 || (budget.mode === "floor" && !plan.restores);
  const budgetTarget = budgeted ? targetOf(budget, price?.contextWindow, prompt.maxTokens) : Infinity;
  if (budgetTarget === undefined) return withSkip(draft, "budget", `no context window is known for ${turn.model}`);
  const target = Math.min(
    budgetTarget,
    (ages ? targetOf({ ...budget, policy: "reserve-output" }, price?.contextWindow, prompt.maxTokens) : undefined) ??
      Infinity,
  );
  if (target === Infinity || estimateTokens(prompt) * WORST_ESTIMATE <= target) return draft;

  const sized = await measuring(turn, runners);
  let best = await sized(draft);
  if (best.size <= target) return draft;

  // Working harder on new text costs no cache, so every rung is tried on that first.
  const harder = escalations.map(
    (pipeline): Plan => ({
      ...plan,
      mode: "stacked",
      source: plan.source === "off" ? "default" : plan.source,
      pipeline,
    }),
  );
  const hasHistory = Boolean(turn.past.parent);
  for (const rung of hasHistory || turn.sideCall ? harder.filter((rung) => !agingOf(rung)) : []) {
    best = await sized(await shortenAgain({ ...turn, plan: rung }, draft, fresh, runners));
    if (best.size <= target) return best.draft;
  }

  if (!turn.sideCall) {
    const aim = hasHistory ? target * HEADROOM : target;
    const rewritten = await rewriteToFit(turn, draft, [plan, ...harder], aim, sized, runners);
    const gains = rewritten.size <= Math.max(target, best.size * (1 - MIN_GAIN));
    if (gains || !hasHistory) best = rewritten;
  }
  if (best.size <= target) return best.draft;
  const reason = `the prompt was sent although its ${best.size} tokens are over the target of ${target}`;
  return withSkip(best.draft, "budget", reason);
}

/** Sizes by our own count, raised by as much as the provider's count of the last request exceeded ours. */
async function measuring(turn: Turn, { measurer }: Runners): Promise<(draft: Draft) => Promise<Sized>> {
  const { prompt, past } = turn;
  const tools = sum(await measurer.tools(prompt.head.tools));
  const count = async ({ system, items, notes }: Pick<Draft, "system" | "items" | "notes">) =>
    tools +
    sumBy(await measurer.items([...system, ...items]), ({ after }) => after) +
    sum(await measurer.fixtures([notes.styles?.text ?? ""]));
  const last = asLastSent(turn);
  const previous = { ...last, items: last.items.slice(0, past.sent.forms.length) };
  const reported = past.parent?.promptTokens;
  const scale = reported ? clamp(reported / (await count(previous)), 1, 2) : 1;
  return async (draft) => ({ draft, size: Math.round((await count(draft)) * scale) });
}

async function shortenAgain(turn: Turn, draft: Draft, indexes: readonly number[], runners: Runners): Promise<Draft> {
  const again = new Set(indexes);
  const originals = draft.items.map((entry, index) => (again.has(index) ? { item: entry.item } : entry));
  return {
    ...withOutcomes(draft, await runners.shorten(jobOf(turn, { ...draft, items: originals }, indexes))),
    escalated: turn.plan,
  };
}

async function rewriteToFit(
  turn: Turn,
  draft: Draft,
  [own, ...harder]: [Plan, ...Plan[]],
  aim: number,
  sized: (draft: Draft) => Promise<Sized>,
  runners: Runners,
): Promise<Sized> {
  const reason = `the prompt was over the ${own.settings.contextBudget.mode === "off" ? "model's window" : "context budget"}`;
  // Summaries stand, and so does what points to them or was written beside them.
  const unaged = [...draft.items.keys()].filter((index) => !draft.items[index]?.form?.aged);
  let base = draft;
  let result = await sized(draft);
  let aging: Aging | undefined;
  for (const plan of [own, ...harder]) {
    aging = agingOf(plan);
    if (aging) {
      const due = dueIn(turn, base, aging);
      const escalated = plan === own ? undefined : plan;
      result = await sized({ ...(await rewrite(turn, base, aging, { due, reason }, runners)), escalated });
    } else if (plan !== own) {
      base = await shortenAgain({ ...turn, plan }, draft, unaged, runners);
      const seen = Math.max(turn.past.settled, lastSigned(turn.prompt));
      const disturbs = base.items.some(
        ({ form }, index) => index < seen && form?.text !== draft.items[index]?.form?.text,
      );
      if (disturbs) base = { ...base, checkpoint: reason };
      result = await sized(base);
    }
    if (result.size <= aim) return result;
  }
  if (!aging) return result;

  // The binary search: keep as many of the latest turns whole as will fit.
  const { escalated } = result.draft;
  const last = aging;
  const keeping = async (keptTurns: number) => {
    const due = dueIn(turn, base, last, keptTurns);
    const bareAfter = last.level === "ultra" ? keptTurns : undefined;
    return sized({ ...(await rewrite(turn, base, last, { due, reason, bareAfter }, runners)), escalated });
  };
  let best = await keeping(0);
  for (let low = 0, high = (base.items.at(-1)?.item.turn ?? 0) + 1; best.size <= aim && high - low > 1; ) {
    const middle = (low + high) >> 1;
    const attempt = await keeping(middle);
    if (attempt.size > aim) high = middle;
    else [low, best] = [middle, attempt];
  }
  return best;
}

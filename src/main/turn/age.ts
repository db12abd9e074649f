import { sum, sumBy } from "es-toolkit";
import { bestRewrite, costOf, isWorthFreeRewrite, type Rewrite } from "../cache/payback.ts";
import { type CacheTerms, cacheTermsOf, hasExpired } from "../cache/terms.ts";
import type { Due, Level } from "../compression/aging/lifetimes.ts";
import { type Aging, agingOf } from "../plan/aging.ts";
import { CHARS_PER_TOKEN, sentChars } from "../prompt/estimate.ts";
import { dueIn, oldThinkingEnd, rewrite } from "./checkpoint.ts";
import { beginsTask, taskStart } from "./task.ts";
import { liveThinking, protectedLength } from "./thinking.ts";
import type { Draft, Runners, Turn } from "./turn.ts";

/** Ages the history if this request is an occasion for a checkpoint. */
export async function ageIfWorthwhile(turn: Turn, received: Draft, runners: Runners): Promise<Draft> {
  const aging = agingOf(turn.plan);
  if (!aging || turn.sideCall) return received;
  const { prompt, past } = turn;
  const { level } = aging;
  const terms = cacheTermsOf(prompt, turn.price, turn.seenLifeMs);
  const inTask = !beginsTask(prompt);
  const balance = received.notes.balance + savedNow(turn, received, terms);
  const draft = { ...received, notes: { ...received.notes, ages: true, balance } };

  const free = freeOccasion(turn, level, terms, inTask);
  if (!free && inTask && level === "balanced") return draft;
  const { isPinned, due, options } = choicesOf(turn, draft, aging, terms);
  if (free) {
    // With no earlier request and no thinking there is nothing to disturb, so the milder tiers are enough.
    const disturbs = past.parent || prompt.thinking.length || level === "balanced";
    return !disturbs || options.some(isWorthFreeRewrite)
      ? rewrite(turn, draft, aging, { due, reason: free, isPinned }, runners)
      : draft;
  }
  const best = bestRewrite(options, terms, { balance, inTask });
  if (!best) return draft;
  const { from } = best;
  const reason = inTask ? "the rewrite would pay" : "a task had ended, and the rewrite would pay";
  const paid = { ...draft, notes: { ...draft.notes, balance: Math.round(balance - costOf(best, terms)) } };
  return rewrite(turn, paid, aging, { due: due.filter(({ index }) => index >= from), from, reason, isPinned }, runners);
}

function choicesOf(turn: Turn, draft: Draft, aging: Aging, terms: CacheTerms) {
  const { level } = aging;
  // To change the history would be to void the thinking of the round under way.
  const isPinned =
    level !== "ultra" && draft.notes.bound && protectedLength(turn, draft.notes) > taskStart(turn.prompt);
  const due = isPinned ? [] : dueIn(turn, draft, aging);
  return { isPinned, due, options: rewritesOf(turn, draft, due, level, terms) };
}

/** The share of its history that a turn would have shed, had its cache expired. */
export function shedOnExpiry(turn: Turn, draft: Draft): number {
  const aging = agingOf(turn.plan);
  if (!aging || turn.sideCall) return 0;
  const free = choicesOf(turn, draft, aging, cacheTermsOf(turn.prompt, turn.price)).options.find(isWorthFreeRewrite);
  return free ? free.removed / (free.removed + free.size) : 0;
}

/** Why a rewrite would lose no cache now, or is what the user has just asked for. */
function freeOccasion(
  { past, prompt, now }: Turn,
  level: Level,
  terms: CacheTerms,
  inTask: boolean,
): string | undefined {
  if (past.parent && hasExpired(past.parent, terms, now)) return "the cache had expired";
  // The default must not disturb a conversation that is under way, whose cache may be warm.
  const isFirst = level === "balanced" ? !past.parent && !inTask && !prompt.thinking.length : !past.sent.notes.ages;
  return isFirst ? "first seen in a mode that ages" : undefined;
}

const savedNow = ({ past }: Turn, { items }: Draft, { read, write }: CacheTerms) =>
  Math.round(
    sum(
      items.map(({ item, form }, at) =>
        form ? (item.text.length - form.text.length) * (at < past.sent.forms.length ? read : write) : 0,
      ),
    ),
  );

/** The ways to rewrite. Where the cache is read up to a change, to begin later loses less of it. */
function rewritesOf(turn: Turn, { items, notes }: Draft, due: readonly Due[], level: Level, terms: CacheTerms) {
  const thinking = liveThinking(turn, notes);
  const { closed, open } = notes.thought;
  const perBlock = ((closed + open) * CHARS_PER_TOKEN) / (thinking.length || 1);
  const dropsOpen = oldThinkingEnd(turn, level) > taskStart(turn.prompt) + 1;
  const oldThinking = dropsOpen
    ? perBlock * (thinking.length - 1)
    : perBlock * thinking.length - open * CHARS_PER_TOKEN;
  const oldest = thinking[0]?.after ?? 0;

  const charsFrom = Float64Array.from([...items.map(sentChars), 0]);
  for (const { after } of thinking) charsFrom[after] = (charsFrom[after] ?? 0) + perBlock;
  for (let at = items.length - 1; at >= 0; at--) charsFrom[at] = (charsFrom[at] ?? 0) + (charsFrom[at + 1] ?? 0);
  const [total = 0, uncached = 0] = [charsFrom[0], charsFrom[turn.past.sent.forms.length]];

  return (terms.marked ? [0] : [oldest, ...due.map(({ index }) => index)]).map((from): Rewrite & { from: number } => {
    const taken = due.filter(({ index }) => index >= from);
    const summarised = sumBy(taken, ({ chars }) => chars);
    const dropped = thinking.length && from <= oldest ? Math.max(oldThinking, 0) : 0;
    const removed = summarised + dropped;
    const carried = sumBy(taken, ({ chars, overdue }) => chars * overdue) + (dropped * thinking.length) / 2;
    return {
      from,
      summarised,
      removed,
      carried,
      size: total - removed,
      resent: Math.max((charsFrom[from] ?? 0) - uncached - removed, 0),
    };
  });
}

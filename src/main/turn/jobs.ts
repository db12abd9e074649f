import type { Outcome, ShortenJob } from "../compression/shorten.ts";
import { recallIdOf } from "../ledger/originals.ts";
import { hasMarkers } from "../prompt/prompt.ts";
import { editsByLine } from "../reading/edit-tools.ts";
import { withCallsSum } from "./replay.ts";
import type { Draft, Turn } from "./turn.ts";

/** The job that runs the turn's pipeline over some of its items. */
export function jobOf(
  turn: Turn,
  { items: prompt, notes }: Pick<Draft, "items" | "notes">,
  indexes: readonly number[],
): ShortenJob {
  const { plan, recallTool, catalog, past } = turn;
  const idOf = (index: number) => recallIdOf(past.thread.links[index] ?? "");
  return {
    prompt,
    indexes,
    pipeline: plan.pipeline,
    settings: plan.settings,
    catalog,
    missedFiles: notes.missedFiles,
    editsByLine: indexes.length > 0 && editsByLine(turn.prompt.head.tools),
    cacheMarked: hasMarkers(turn.prompt),
    forgetful: turn.prompt.forgetful,
    recall: recallTool ? { tool: recallTool, ids: indexes.map(idOf) } : undefined,
  };
}

/** Puts the outcomes' forms in place. An item that was worked on twice keeps the origin found the first time. */
export function withOutcomes(draft: Draft, outcomes: readonly Outcome[], part: "system" | "items" = "items"): Draft {
  const sent = [...draft[part]];
  const worked = new Map(draft.worked);
  for (const { index, form, origin } of outcomes) {
    const entry = sent[index];
    if (!entry) continue;
    if (entry.form?.text !== form?.text)
      sent[index] = { item: entry.item, form: form && withCallsSum(form, sent, index) };
    worked.set(entry.item, worked.get(entry.item) ?? origin);
  }
  return { ...draft, [part]: sent, worked, skips: draft.skips.concat(outcomes.flatMap(({ skips }) => skips)) };
}

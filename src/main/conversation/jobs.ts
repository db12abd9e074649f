import type { SentSegment } from "../compression/segment.ts";
import type { Outcome, ShortenJob } from "../compression/shorten.ts";
import { recallIdOf } from "./recall-ids.ts";
import type { Prepared, Turn } from "./turn.ts";

/** The job that runs the turn's pipeline over some of its segments. */
export function jobOf(turn: Turn, prompt: readonly SentSegment[], indexes: readonly number[]): ShortenJob {
  const { plan, recallTool, catalog } = turn;
  const { system, links } = turn.replay.thread;
  const idOf = (index: number) => (index < system.length ? "" : recallIdOf(links[index - system.length] ?? ""));
  return {
    prompt,
    indexes,
    pipeline: plan.pipeline,
    settings: plan.settings,
    catalog,
    cacheMarked: turn.prompt.cacheMarked,
    forgetful: turn.prompt.forgetful,
    recall: recallTool ? { tool: recallTool, ids: indexes.map(idOf) } : undefined,
  };
}

/** Puts the outcomes' forms in place. A segment that was worked on twice keeps the origin found the first time. */
export function withOutcomes(prepared: Prepared, outcomes: readonly Outcome[]): Prepared {
  const sent = [...prepared.sent];
  const merged = new Map(prepared.outcomes.map((outcome) => [outcome.index, outcome]));
  for (const outcome of outcomes) {
    const { index, form } = outcome;
    const entry = sent[index];
    if (entry && entry.form?.text !== form?.text) sent[index] = { segment: entry.segment, form };
    merged.set(index, { ...outcome, origin: merged.get(index)?.origin ?? outcome.origin });
  }
  const skips = prepared.skips.concat(outcomes.flatMap((outcome) => outcome.skips));
  return { ...prepared, sent, outcomes: [...merged.values()], skips };
}

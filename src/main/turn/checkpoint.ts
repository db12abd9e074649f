import type { CheckpointJob } from "../compression/aging/checkpoint.ts";
import { type Due, dueItems, type Level } from "../compression/aging/lifetimes.ts";
import type { Aging } from "../plan/aging.ts";
import { lastSigned } from "../prompt/prompt.ts";
import { jobOf, withOutcomes } from "./jobs.ts";
import { taskStart } from "./task.ts";
import { liveThinking, withoutThought } from "./thinking.ts";
import type { Draft, Runners, Turn } from "./turn.ts";

export const dueIn = (
  { recallTool }: Turn,
  { items, notes }: Draft,
  { level, plan }: Aging,
  keptTurns?: number,
): Due[] =>
  dueItems(
    items,
    {
      level,
      settings: plan.settings,
      recalls: Boolean(recallTool),
      missedFiles: notes.missedFiles,
      misses: new Set(notes.refetched.map((index) => items[index]?.item.call?.id)).size,
    },
    keptTurns,
  );

/** Thinking before this index is old: that of earlier tasks, and for Ultra all signed thinking but the newest. */
export const oldThinkingEnd = ({ prompt }: Turn, level: Level): number =>
  Math.max(taskStart(prompt) + 1, level === "ultra" ? lastSigned(prompt) : 0);

interface Order {
  due: readonly Due[];
  reason: string;
  /** Nothing before this index changes. */
  from?: number;
  bareAfter?: number;
  /** Only old thinking may go. */
  isPinned?: boolean;
}

/** A checkpoint: summaries in place of what is due, and no old thinking. */
export async function rewrite(
  turn: Turn,
  draft: Draft,
  { level, plan }: Aging,
  order: Order,
  runners: Runners,
): Promise<Draft> {
  const { due, reason, from = 0, bareAfter, isPinned } = order;
  const indexes = due.map(({ index }) => index);
  const job: CheckpointJob = {
    ...jobOf({ ...turn, plan }, draft, [...draft.items.keys()]),
    indexes,
    level,
    from,
    bareAfter,
  };
  const tier = level === "ultra" ? await classify(job, runners) : undefined;
  const outcomes = isPinned ? [] : await runners.shorten({ ...job, classified: tier?.classified });
  const skips = [...draft.skips, ...(tier?.skips ?? []), ...outcomes.flatMap((outcome) => outcome.skips)];
  const changes = outcomes.filter((outcome) => !outcome.skips.length);

  // Thinking goes from the oldest on, with no gap, so none goes unless the oldest can.
  const thinkingKeptFrom = oldThinkingEnd(turn, level);
  const oldest = liveThinking(turn, draft.notes)[0]?.after ?? Infinity;
  const dropsThinking = from <= oldest && oldest < thinkingKeptFrom;
  if (!changes.length && !dropsThinking) return { ...draft, skips };
  const thought = withoutThought(draft.notes.thought, thinkingKeptFrom > taskStart(turn.prompt) + 1);
  const notes = dropsThinking ? { ...draft.notes, thinkingKeptFrom, thought } : draft.notes;
  return { ...withOutcomes(draft, changes), skips, notes, checkpoint: reason, ultraTier: tier?.ultraTier };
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

import type { Settings } from "../../shared/settings/compression.ts";
import { ENGINE_IDS } from "../../shared/settings/modes.ts";
import { type PipelineStep, pipelineStepSchema } from "../../shared/settings/pipeline.ts";

type Budget = Settings["contextBudget"];

const LADDER: PipelineStep[] = [
  { engine: "lite" },
  { engine: "rtk", intensity: "standard" },
  { engine: "caveman", intensity: "full" },
  { engine: "aggressive" },
  { engine: "ultra" },
];

/** The most tokens that a prompt may have, or undefined if that depends on a window that is not known. */
export function targetOf(budget: Budget, contextWindow?: number, maxTokens?: number): number | undefined {
  if (budget.policy === "absolute") return budget.absoluteBudget;
  if (!contextWindow) return undefined;
  if (budget.policy === "percentage") return Math.floor(contextWindow * (budget.pct || 1));
  return Math.max(contextWindow - (maxTokens ?? budget.outputReserve) - budget.safetyMargin, 0);
}

/** The ever harder pipelines that the budget may try in place of this one. */
export function escalationsOf(pipeline: readonly PipelineStep[], budget: Budget): PipelineStep[][] {
  if (budget.mode === "off" || (budget.mode === "replace-autotrigger" && pipeline.length)) return [];
  const rank = ({ engine }: Pick<PipelineStep, "engine">) => ENGINE_IDS.indexOf(engine);
  const reached = pipeline.reduce((highest, step) => Math.max(highest, rank(step)), -1);
  const ladder = budget.ladderOverride?.length
    ? budget.ladderOverride.map((rung) => pipelineStepSchema.safeParse(rung).data ?? { engine: rung.engine })
    : LADDER;
  const rungs = ladder.filter((rung) => rank(rung) > reached);
  return rungs.map((_, at) => [...pipeline, ...rungs.slice(0, at + 1)]);
}

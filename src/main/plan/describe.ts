import { isEqual, mapValues } from "es-toolkit";
import type { PlanView } from "../../shared/api/plan.ts";
import { type EngineId, MODE_GUIDE } from "../../shared/settings/modes.ts";
import { chosenStyles } from "../../shared/settings/styles.ts";
import { livesOf, tiersOf } from "../compression/aging/lifetimes.ts";
import { PATTERN_STEPS, type Stage, stagesOf } from "../compression/stages.ts";
import { type Aging, agingOf } from "./aging.ts";
import { makePlan, type Plan, type PlanRequest } from "./plan.ts";

/** What the pages, the tray and the command line show of the plan that a request would get. */
export function describePlan(request: PlanRequest): PlanView {
  const plan = makePlan(request);
  const { mode, source, pipeline, settings, comboId, comboName = null, picked } = plan;
  const isPicked = picked && (source !== "default" || !settings.enginesExplicit);
  const stages = stagesOf(pipeline, settings);
  const saved = chosenStyles(request.settings);
  const aging = agingOf(plan);
  const large = makePlan({ ...request, tokens: Infinity });
  return {
    mode,
    source,
    label: isPicked ? MODE_GUIDE[picked].label : comboName && !picked ? `Combo ${comboName}` : "Custom engines",
    picked: isPicked ? picked : null,
    comboId,
    comboName,
    watchOnly: settings.enabled && settings.watchOnly,
    pipeline: [...pipeline],
    steps: [
      ...stages.map(({ step: { engine, technique, does } }) => ({ engine, technique, does })),
      ...(aging ? [agingStep(aging)] : []),
    ],
    rtk: intensityOf("rtk", plan, stages, ({ rtkConfig }) => rtkConfig.intensity),
    caveman: intensityOf("caveman", plan, stages, ({ cavemanConfig }) => cavemanConfig.intensity),
    styles: chosenStyles(settings).map((style) => ({ ...style, added: !saved.some((own) => isEqual(own, style)) })),
    aging: aging ? { level: aging.level, turns: turnsOf(aging) } : null,
    autoTrigger: large.source === "auto-trigger" ? { mode: large.mode, tokens: settings.autoTriggerTokens } : null,
  };
}

function agingStep({ level, plan }: Aging): PlanView["steps"][number] {
  const does = plan.settings.aggressive.summarizerEnabled
    ? "At a checkpoint, puts summaries in place of old results and leaves out old thinking."
    : "At a checkpoint, leaves out old thinking.";
  return { engine: level, technique: "aging", does };
}

function turnsOf({ level, plan: { settings } }: Aging) {
  if (!settings.aggressive.summarizerEnabled) return null;
  return mapValues(livesOf({ level, settings }), (turns) => Math.max(turns, tiersOf(settings).verbatim));
}

function intensityOf<Value>(
  id: EngineId,
  { pipeline }: Plan,
  stages: Stage[],
  read: (own: Stage["settings"]) => Value,
) {
  const stage = stages.findLast(({ step }) => step.engine === id && PATTERN_STEPS.includes(step));
  const step = pipeline.findLast(({ engine }) => engine === id);
  if (!stage || !step) return null;
  return { intensity: read(stage.settings), fixed: Boolean(step.intensity ?? step.config?.intensity) };
}

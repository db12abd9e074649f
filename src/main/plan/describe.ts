import type { PlanView } from "../../shared/api/plan.ts";
import type { CompressionCombo } from "../../shared/combo.ts";
import { MODE_GUIDE } from "../../shared/settings/modes.ts";
import { stagesOf } from "../compression/stages.ts";
import { isAgingStep, type Plan } from "./plan.ts";

const AGES = "At a checkpoint, puts summaries in place of old results and leaves out old thinking.";

/** What the pages, the tray and the command line show of a plan. */
export function describePlan(plan: Plan, combos: readonly CompressionCombo[]): PlanView {
  const { mode, source, pipeline, settings, comboId, picked } = plan;
  const combo = combos.find(({ id }) => id === comboId);
  const isPicked = picked && (source !== "default" || !settings.enginesExplicit);
  return {
    mode,
    source,
    label: isPicked ? MODE_GUIDE[picked].label : combo && !picked ? `Combo ${combo.name}` : "Custom engines",
    picked: isPicked ? picked : null,
    comboId,
    watchOnly: settings.enabled && settings.watchOnly,
    pipeline: [...pipeline],
    steps: [
      ...stagesOf(pipeline, settings).map(({ step: { engine, technique, does } }) => ({ engine, technique, does })),
      ...pipeline.filter(isAgingStep).map(({ engine }) => ({ engine, technique: "aging", does: AGES })),
    ],
  };
}

import type { Settings } from "../../shared/settings/compression.ts";
import { agesHistory } from "../../shared/settings/modes.ts";
import type { PipelineStep } from "../../shared/settings/pipeline.ts";
import { CAVEMAN_STEPS } from "./engines/caveman/steps.ts";
import { THIN_GUTTER } from "./engines/gutter.ts";
import { LITE_CLOSING, LITE_OPENING, USER_REPEATS } from "./engines/lite/steps.ts";
import { FILTER_STEPS } from "./engines/rtk/filter-step.ts";
import { STRATEGY_STEPS } from "./engines/rtk/strategies/steps.ts";
import type { Step } from "./step.ts";

/** A step with the settings that it runs under. */
export interface Stage {
  step: Step;
  settings: Settings;
}

export const PATTERN_STEPS = [...FILTER_STEPS, ...CAVEMAN_STEPS];

/** What a pipeline does to new text. Lite wraps every pipeline; the aging engines work on history alone. */
export function stagesOf(pipeline: readonly PipelineStep[], settings: Settings): Stage[] {
  if (!pipeline.length) return [];
  const under = (steps: Step[], own: Settings) => steps.map((step) => ({ step, settings: own }));
  const engines: Stage[] = [];
  let thins = pipeline.some(({ engine }) => agesHistory(engine));
  for (const step of pipeline) {
    if (step.engine === "rtk") {
      const own = { ...settings, rtkConfig: overlaid(settings.rtkConfig, step) };
      if (!own.rtkConfig.applyToToolResults) continue;
      engines.push(...under([...FILTER_STEPS, ...STRATEGY_STEPS], own));
      thins ||= own.rtkConfig.intensity === "aggressive";
    } else if (step.engine === "caveman") {
      engines.push(
        ...under([USER_REPEATS, ...CAVEMAN_STEPS], {
          ...settings,
          cavemanConfig: overlaid(settings.cavemanConfig, step),
        }),
      );
    }
  }
  return [
    ...under(LITE_OPENING, settings),
    ...engines,
    ...under(thins ? [...LITE_CLOSING, THIN_GUTTER] : LITE_CLOSING, settings),
  ];
}

const overlaid = <Block extends object>(block: Block, { intensity, config }: PipelineStep): Block => ({
  ...block,
  ...(intensity && { intensity }),
  ...config,
});

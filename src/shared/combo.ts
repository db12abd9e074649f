import type { Level } from "./settings/modes.ts";
import type { PipelineStep } from "./settings/pipeline.ts";

/** A named pipeline. */
export interface CompressionCombo {
  id: string;
  name: string;
  pipeline: PipelineStep[];
  languagePacks: string[];
  outputMode: boolean;
  outputModeIntensity: Level;
  isDefault: boolean;
}

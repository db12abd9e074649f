import type { Settings } from "../../../shared/settings/compression.ts";
import { enabledEngines } from "../../../shared/settings/merge.ts";
import { MODE_OF_ENGINE, type Mode } from "../../../shared/settings/modes.ts";

export function defaultPlanOf(settings: Settings): { mode: Mode; pipeline: { engine: string; intensity?: string }[] } {
  if (!settings.enabled) return { mode: "off", pipeline: [] };
  if (!settings.enginesExplicit && settings.defaultMode === "stacked") {
    return { mode: "stacked", pipeline: settings.stackedPipeline };
  }
  const engines = enabledEngines(settings);
  const [first, second] = engines;
  return {
    mode: second ? "stacked" : first ? MODE_OF_ENGINE[first] : "off",
    pipeline: engines.map((engine) => ({ engine, intensity: settings.engines[engine]?.level })),
  };
}

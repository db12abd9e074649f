import { isEqual } from "es-toolkit";
import type { CompressionCombo } from "../../shared/combo.ts";
import type { Settings } from "../../shared/settings/compression.ts";
import { enabledEngines } from "../../shared/settings/merge.ts";
import { ENGINE_IDS, type EngineId, MODE_OF_ENGINE, type Mode } from "../../shared/settings/modes.ts";
import { DEFAULT_PIPELINE, type PipelineStep, pipelineStepSchema } from "../../shared/settings/pipeline.ts";
import { chosenStyles } from "../../shared/settings/styles.ts";

/**
 * What a mode, a combo or a set of engines stands for. OmniRoute's settings have several ways to say that, and no
 * other file reads them.
 */
export interface Recipe {
  /** Empty when nothing new is shortened. */
  pipeline: readonly PipelineStep[];
  /** The saved settings, with what a combo sets. */
  settings: Settings;
  comboId: string | null;
  /** The name of the combo whose steps these are. */
  comboName?: string;
  /** The mode that it was picked as. A combo and a set of engines have none. */
  picked?: Mode;
}

export const comboRecipe = (combo: CompressionCombo, settings: Settings): Recipe => ({
  pipeline: combo.pipeline,
  settings,
  comboId: combo.id,
  comboName: combo.name,
});

export function modeRecipe(mode: Mode, settings: Settings, combos: readonly CompressionCombo[] = []): Recipe {
  const recipe = { picked: mode, settings, comboId: settings.compressionComboId };
  if (mode === "off") return { ...recipe, pipeline: [] };
  if (mode === "lite" || mode === "rtk") return { ...recipe, pipeline: [{ engine: mode }] };
  if (mode === "balanced") return { ...recipe, pipeline: [{ engine: "rtk" }, { engine: mode }] };
  if (mode === "standard") return { ...recipe, pipeline: [{ engine: "caveman" }] };

  const { stackedPipeline, stackedPipelineExplicit, compressionComboId } = settings;
  const untouched = !stackedPipelineExplicit && !compressionComboId && isEqual(stackedPipeline, DEFAULT_PIPELINE);
  const combo = untouched ? combos.find(({ isDefault }) => isDefault) : undefined;
  const stacked = combo
    ? { ...recipe, ...comboRecipe(combo, withComboSettings(settings, combo)) }
    : { ...recipe, pipeline: stackedPipeline };
  if (mode === "stacked") return stacked;
  const steps = mode === "ultra" ? stacked.pipeline.map(withHardestFilters) : stacked.pipeline;
  return { ...stacked, pipeline: [...steps, { engine: mode }] };
}

/** The engines that were saved one by one, or else the default mode. */
export function defaultRecipe(settings: Settings, combos: readonly CompressionCombo[]): Recipe {
  if (!settings.enginesExplicit) return modeRecipe(settings.defaultMode, settings, combos);
  const engines = enabledEngines(settings);
  const [first, second] = engines;
  const stepOf = (engine: EngineId): PipelineStep =>
    pipelineStepSchema.safeParse({ engine, intensity: settings.engines[engine]?.level }).data ?? { engine };
  return second
    ? { pipeline: engines.map(stepOf), settings, comboId: null }
    : modeRecipe(first ? MODE_OF_ENGINE[first] : "off", settings, combos);
}

/** The engines that are switched on: as saved, or else those that the default mode runs. */
export function shownEngines(settings: Settings, combos: readonly CompressionCombo[]): Settings["engines"] {
  if (settings.enginesExplicit) return settings.engines;
  const { pipeline } = defaultRecipe(settings, combos);
  const runs = (id: EngineId) => pipeline.some(({ engine }) => engine === id || id === "lite");
  return Object.fromEntries(ENGINE_IDS.map((id) => [id, { enabled: runs(id) }]));
}

const withHardestFilters = (step: PipelineStep): PipelineStep =>
  step.engine === "rtk" && step.intensity === "standard" ? { ...step, intensity: "aggressive" } : step;

export function withTerseOutput(settings: Settings, intensity = settings.cavemanOutputMode.intensity): Settings {
  const chosen = chosenStyles(settings).some(({ id }) => id === "terse-prose");
  return chosen
    ? settings
    : { ...settings, outputStyles: [...settings.outputStyles, { id: "terse-prose", level: intensity }] };
}

export const withoutStyles = (settings: Settings): Settings => ({
  ...settings,
  outputStyles: [],
  cavemanOutputMode: { ...settings.cavemanOutputMode, enabled: false },
});

export function withComboSettings(settings: Settings, combo: CompressionCombo): Settings {
  const styled = combo.outputMode ? withTerseOutput(settings, combo.outputModeIntensity) : settings;
  if (combo.languagePacks.every((language) => language === "en")) return styled;
  return {
    ...styled,
    languageConfig: { ...settings.languageConfig, enabled: true, enabledPacks: combo.languagePacks },
  };
}

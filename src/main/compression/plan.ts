import type { CompressionCombo } from "../../shared/combo.ts";
import type { Settings } from "../../shared/settings/compression.ts";
import { enabledEngines } from "../../shared/settings/merge.ts";
import {
  type EngineId,
  engineIdSchema,
  MODE_OF_ENGINE,
  type Mode,
  type PlanSource,
} from "../../shared/settings/modes.ts";
import { DEFAULT_PIPELINE, type PipelineStep, pipelineStepSchema } from "../../shared/settings/pipeline.ts";

/** What is done to one request. */
export interface Plan {
  mode: Mode;
  source: PlanSource;
  /** Empty when nothing new is shortened. */
  pipeline: readonly PipelineStep[];
  /** The saved settings, with what a combo sets for this request. */
  settings: Settings;
  comboId: string | null;
  /** History goes as the client wrote it again, and no styles are added. */
  restores?: boolean;
  /** Why the plan is not the one that was asked for. */
  downgrade?: string;
}

/** What a routing combo says about compression. */
export interface RoutingOverride {
  combo?: CompressionCombo;
  mode?: Mode;
  /** The steps of a stacked run, in place of the saved ones. */
  pipeline?: readonly PipelineStep[];
  /** Turns on the legacy Caveman output mode. */
  terseOutput?: boolean;
}

export interface PlanRequest {
  settings: Settings;
  combos?: readonly CompressionCombo[];
  /** The value of `x-omniroute-compression`. */
  header?: string;
  /** The mode in the base URL of one run of an agent. */
  runMode?: Mode;
  routing?: RoutingOverride;
  agent?: string;
  project?: string;
  estimatedTokens?: number;
}

/** The first source that applies wins. */
export function choosePlan(request: PlanRequest): Plan {
  const { routing, runMode, combos = [], estimatedTokens = 0 } = request;
  const settings = routing?.terseOutput ? withTerseOutput(request.settings) : request.settings;
  const inMode = (mode: Mode, source: PlanSource) => planOfMode(mode, source, settings, combos);
  if (!settings.enabled) return { ...inMode("off", "off"), restores: true };

  const asked = planOfHeader(request.header?.trim() ?? "", settings, combos);
  if (asked) return asked;
  if (runMode) return inMode(runMode, "request-header");

  if (routing?.combo) return planOfCombo(routing.combo, "routing-override", withComboSettings(settings, routing.combo));
  if (routing?.mode) {
    const stackedPipeline = routing.pipeline?.length ? [...routing.pipeline] : settings.stackedPipeline;
    return planOfMode(
      routing.mode,
      "routing-override",
      { ...settings, stackedPipeline },
      routing.pipeline ? [] : combos,
    );
  }
  const local = modeOfProject(settings, request.project) ?? own(settings.agentModes, request.agent);
  if (local) return inMode(local, "routing-override");

  const active = combos.find(({ id }) => id === settings.activeComboId);
  if (active) return planOfCombo(active, "active-profile", settings);

  const triggers = settings.autoTriggerTokens > 0 && settings.contextBudget.mode === "off";
  if (triggers && estimatedTokens >= settings.autoTriggerTokens)
    return inMode(settings.autoTriggerMode, "auto-trigger");
  return defaultPlan(settings, combos);
}

function planOfHeader(header: string, settings: Settings, combos: readonly CompressionCombo[]): Plan | undefined {
  if (!header) return undefined;
  const value = header.toLowerCase();
  const source = "request-header";
  if (value === "off") return { ...planOfMode("off", source, settings), restores: true };
  if (value === "default") return { ...defaultPlan(settings, combos), source };
  if (value.startsWith("engine:")) {
    const engine = engineIdSchema.safeParse(value.slice("engine:".length).trim()).data;
    const available = engine && (!settings.enginesExplicit || settings.engines[engine]?.enabled);
    return available ? planOfMode(MODE_OF_ENGINE[engine], source, settings, combos) : undefined;
  }
  const combo = combos.find(({ name }) => name.toLowerCase() === value) ?? combos.find(({ id }) => id === header);
  return combo && planOfCombo(combo, source, settings);
}

function defaultPlan(settings: Settings, combos: readonly CompressionCombo[]): Plan {
  const engines = enabledEngines(settings);
  const stepOf = (engine: EngineId): PipelineStep =>
    pipelineStepSchema.safeParse({ engine, intensity: settings.engines[engine]?.level }).data ?? { engine };
  if (settings.enginesExplicit && engines.length > 1) {
    return { mode: "stacked", source: "default", pipeline: engines.map(stepOf), settings, comboId: null };
  }
  const [only] = engines;
  const mode = settings.enginesExplicit ? (only ? MODE_OF_ENGINE[only] : "off") : settings.defaultMode;
  return planOfMode(mode, mode === "off" ? "off" : "default", settings, combos);
}

const planOfCombo = ({ id, pipeline }: CompressionCombo, source: PlanSource, settings: Settings): Plan => ({
  mode: "stacked",
  source,
  pipeline,
  settings,
  comboId: id,
});

export function planOfMode(
  mode: Mode,
  source: PlanSource,
  settings: Settings,
  combos: readonly CompressionCombo[] = [],
): Plan {
  const plan = { mode, source, settings, comboId: settings.compressionComboId };
  if (mode === "off") return { ...plan, pipeline: [] };
  if (mode === "lite" || mode === "rtk") return { ...plan, pipeline: [{ engine: mode }] };
  if (mode === "standard") return { ...plan, pipeline: [{ engine: "caveman" }] };

  const untouched = !settings.compressionComboId && isDefaultPipeline(settings.stackedPipeline);
  const combo = untouched ? combos.find(({ isDefault }) => isDefault) : undefined;
  const stacked = combo
    ? planOfCombo(combo, source, withComboSettings(settings, combo))
    : { ...plan, pipeline: settings.stackedPipeline };
  if (mode === "stacked") return stacked;
  const steps = mode === "ultra" ? stacked.pipeline.map(withHardestFilters) : stacked.pipeline;
  return { ...stacked, mode, pipeline: [...steps, { engine: mode }] };
}

const withHardestFilters = (step: PipelineStep): PipelineStep =>
  step.engine === "rtk" && step.intensity === "standard" ? { ...step, intensity: "aggressive" } : step;

const isDefaultPipeline = (pipeline: readonly PipelineStep[]) =>
  JSON.stringify(pipeline) === JSON.stringify(DEFAULT_PIPELINE);

function withTerseOutput(settings: Settings, intensity = settings.cavemanOutputMode.intensity): Settings {
  const chosen = settings.outputStyles.some(({ id }) => id === "terse-prose");
  return chosen
    ? settings
    : { ...settings, outputStyles: [...settings.outputStyles, { id: "terse-prose", level: intensity }] };
}

function withComboSettings(settings: Settings, combo: CompressionCombo): Settings {
  const styled = combo.outputMode ? withTerseOutput(settings, combo.outputModeIntensity) : settings;
  if (combo.languagePacks.every((language) => language === "en")) return styled;
  return {
    ...styled,
    languageConfig: { ...settings.languageConfig, enabled: true, enabledPacks: combo.languagePacks },
  };
}

const own = (modes: Settings["agentModes"], name = "") => (Object.hasOwn(modes, name) ? modes[name] : undefined);

/** A project's mode holds in its subfolders too, and the nearest one wins. */
function modeOfProject({ projectModes }: Settings, project?: string) {
  const holds = (folder: string) => {
    const root = folder.replace(/[\\/]$/, "");
    return project?.startsWith(root) && /^($|[\\/])/.test(project.slice(root.length));
  };
  const [nearest] = Object.keys(projectModes)
    .filter(holds)
    .sort((a, b) => b.length - a.length);
  return nearest === undefined ? undefined : projectModes[nearest];
}

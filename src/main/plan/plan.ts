import type { CompressionCombo } from "../../shared/combo.ts";
import type { Settings } from "../../shared/settings/compression.ts";
import {
  agesHistory,
  engineIdSchema,
  MODE_OF_ENGINE,
  type Mode,
  type PlanSource,
  unagedMode,
} from "../../shared/settings/modes.ts";
import { DEFAULT_PIPELINE, type PipelineStep } from "../../shared/settings/pipeline.ts";
import { isCachingProvider } from "../cache/terms.ts";
import type { Past } from "../ledger/ledger.ts";
import { estimateTokens } from "../prompt/estimate.ts";
import { hasMarkers, type Prompt } from "../prompt/prompt.ts";
import {
  comboRecipe,
  defaultRecipe,
  modeRecipe,
  type Recipe,
  shownEngines,
  withComboSettings,
  withoutStyles,
  withTerseOutput,
} from "./recipes.ts";

/** What is done to one request. */
export interface Plan extends Recipe {
  /** The name of what the pipeline does. */
  mode: Mode;
  source: PlanSource;
  /** History goes as the client wrote it again. */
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
  /** Without the steps that rewrite what the provider has cached. */
  steady?: boolean;
  /** Turns on the legacy Caveman output mode. */
  terseOutput?: boolean;
}

export interface PlanRequest {
  settings: Settings;
  combos?: readonly CompressionCombo[];
  /** The value of `x-omniroute-compression`. */
  header?: string;
  /** A mode or steps named for one run of an agent, a preview or a replay. */
  asked?: Mode | readonly PipelineStep[];
  routing?: RoutingOverride;
  agent?: string;
  projectMode?: Mode;
  prompt?: Prompt;
  past?: Pick<Past, "parent" | "sent">;
  /** The size to plan for, in place of the prompt's. */
  tokens?: number;
  /** With none named, cache markers are taken to be meant for one that caches. */
  provider?: string;
}

type Choice = Omit<Plan, "mode">;

export const isAgingStep = ({ engine }: PipelineStep): boolean => agesHistory(engine);

/** The one way to a plan, for traffic and for everything that shows or replays it. */
export function makePlan(request: PlanRequest): Plan {
  const { prompt, provider } = request;
  const choice = choose(request);
  const settings = choice.pipeline.length ? choice.settings : withoutStyles(choice.settings);
  const plan = { ...choice, settings, mode: choice.picked ?? "stacked" };
  const caches = !provider || !prompt?.unaskedCacheMs || isCachingProvider(provider);
  const spares = prompt && hasMarkers(prompt) && caches && !plan.settings.cacheAware.ageCachedHistory;
  if (!spares || !plan.pipeline.some(isAgingStep)) return plan;
  const downgrade = "the request has cache markers, and cacheAware.ageCachedHistory is off";
  const mode = plan.picked && unagedMode(plan.picked);
  if (mode && mode !== "stacked")
    return { ...plan, ...modeRecipe(mode, plan.settings), picked: plan.picked, mode, downgrade };
  return { ...withoutAging(plan, [{ engine: "lite" }]), downgrade };
}

function withoutAging<Given extends Recipe>(recipe: Given, otherwise: readonly PipelineStep[]): Given {
  const steady = recipe.pipeline.filter((step) => !isAgingStep(step));
  return { ...recipe, pipeline: steady.length ? steady : otherwise };
}

function sizeOf({ prompt, past, tokens }: PlanRequest): number {
  if (!prompt) return tokens ?? 0;
  const reported = past?.parent?.promptTokens;
  if (!past || !reported) return estimateTokens(prompt);
  return estimateTokens(prompt, { forms: past.sent.forms, tokens: reported + past.sent.notes.thought.dropped });
}

/** The first source that applies wins. */
function choose(request: PlanRequest): Choice {
  const { routing, asked, combos = [] } = request;
  const settings = routing?.terseOutput ? withTerseOutput(request.settings) : request.settings;
  const inMode = (mode: Mode, source: PlanSource) => ({ ...modeRecipe(mode, settings, combos), source });
  if (!settings.enabled) return { ...inMode("off", "off"), restores: true };

  const header = request.header?.trim() ?? "";
  const named = recipeOfHeader(header, settings, combos);
  if (named) return { ...named, source: "request-header", restores: header.toLowerCase() === "off" };
  if (typeof asked === "string") return inMode(asked, "request-header");
  if (asked) return { pipeline: asked, settings, comboId: null, source: "request-header" };

  const routed = routing && recipeOfRouting(routing, settings, combos);
  if (routed) return { ...routed, source: "routing-override" };
  const local = request.projectMode ?? own(settings.agentModes, request.agent);
  if (local) return inMode(local, "routing-override");

  const active = combos.find(({ id }) => id === settings.activeComboId);
  if (active) return { ...comboRecipe(active, settings), source: "active-profile" };

  const triggers = settings.autoTriggerTokens > 0 && settings.contextBudget.mode === "off";
  if (triggers && sizeOf(request) >= settings.autoTriggerTokens)
    return inMode(settings.autoTriggerMode, "auto-trigger");
  const usual = defaultRecipe(settings, combos);
  return { ...usual, source: usual.picked === "off" ? "off" : "default" };
}

function recipeOfHeader(header: string, settings: Settings, combos: readonly CompressionCombo[]): Recipe | undefined {
  const value = header.toLowerCase();
  if (value === "off") return modeRecipe("off", settings);
  if (value === "default") return defaultRecipe(settings, combos);
  if (value.startsWith("engine:")) {
    const engine = engineIdSchema.safeParse(value.slice("engine:".length).trim()).data;
    const isOn = engine && shownEngines(settings, combos)[engine]?.enabled;
    return isOn ? modeRecipe(MODE_OF_ENGINE[engine], settings, combos) : undefined;
  }
  const combo = combos.find(({ name }) => name.toLowerCase() === value) ?? combos.find(({ id }) => id === header);
  return combo && comboRecipe(combo, settings);
}

function recipeOfRouting(
  { combo, mode, pipeline, steady }: RoutingOverride,
  settings: Settings,
  combos: readonly CompressionCombo[],
) {
  if (combo) return comboRecipe(combo, withComboSettings(settings, combo));
  const stackedPipeline = pipeline?.length ? [...pipeline] : settings.stackedPipeline;
  const recipe = mode && modeRecipe(mode, { ...settings, stackedPipeline }, pipeline ? [] : combos);
  return recipe && steady ? withoutAging(recipe, DEFAULT_PIPELINE) : recipe;
}

const own = (modes: Settings["agentModes"], name = "") => (Object.hasOwn(modes, name) ? modes[name] : undefined);

import { isPlainObject } from "es-toolkit";
import { checked } from "../api/errors.ts";
import { type Settings, settingsSchema } from "./compression.ts";
import { ENGINE_IDS, type EngineId } from "./modes.ts";
import { withoutUnimplemented } from "./unimplemented.ts";

/** Objects merge deeply; arrays and all else replace. It goes no deeper than `base` does. */
export function merged(base: unknown, patch: unknown): unknown {
  if (!isPlainObject(base) || !isPlainObject(patch)) return patch;
  const changes = Object.entries(patch).filter(([, value]) => value !== undefined);
  return { ...base, ...Object.fromEntries(changes.map(([key, value]) => [key, merged(base[key], value)])) };
}

/** The settings after a patch. Throws a 400 that names the field if they would be invalid. */
export function applyPatch(current: Settings, given: object): { settings: Settings; warnings: string[] } {
  const { patch, ignored } = withoutUnimplemented(given);
  const warnings = ignored.length ? [`Pith does not implement these keys and ignored them: ${ignored.join(", ")}`] : [];

  // A body that came from a GET repeats the displayed engines; only sending them without that flag saves them.
  const enginesExplicit = patch.enginesExplicit !== false && (current.enginesExplicit || "engines" in patch);
  const settings = checked(settingsSchema, merged(current, { ...patch, enginesExplicit }));
  if (!enginesExplicit) settings.engines = {};
  settings.lastAutoTriggerTokens = settings.autoTriggerTokens || settings.lastAutoTriggerTokens;

  if (settings.preserveSystemPromptMode !== current.preserveSystemPromptMode) {
    settings.preserveSystemPrompt = settings.preserveSystemPromptMode === "always";
  } else if (settings.preserveSystemPrompt !== current.preserveSystemPrompt) {
    settings.preserveSystemPromptMode = settings.preserveSystemPrompt ? "always" : "whenNoCache";
  }
  return { settings, warnings };
}

export const enabledEngines = ({ engines }: Settings): EngineId[] => ENGINE_IDS.filter((id) => engines[id]?.enabled);

import { isEqual, isPlainObject } from "es-toolkit";
import { checked } from "../api/errors.ts";
import { type Settings, settingsSchema } from "./compression.ts";
import { ENGINE_IDS, type EngineId, MODE_OF_ENGINE } from "./modes.ts";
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
  const base = current.enginesExplicit ? current : { ...current, engines: {} };
  const settings = checked(settingsSchema, merged(base, { ...patch, enginesExplicit }));
  if (!enginesExplicit) {
    const sent = enabledEngines(settings);
    settings.engines = enginesOfDefaultMode(settings);
    const displayed = [current, settings].some((shown) => isEqual(enabledEngines(shown), sent));
    if ("engines" in patch && !displayed) warnings.push("engines was not saved, because enginesExplicit is false");
  }

  if (settings.preserveSystemPromptMode !== current.preserveSystemPromptMode) {
    settings.preserveSystemPrompt = settings.preserveSystemPromptMode === "always";
  } else if (settings.preserveSystemPrompt !== current.preserveSystemPrompt) {
    settings.preserveSystemPromptMode = settings.preserveSystemPrompt ? "always" : "whenNoCache";
  }
  return { settings, warnings };
}

export const enabledEngines = ({ engines }: Settings): EngineId[] => ENGINE_IDS.filter((id) => engines[id]?.enabled);

function enginesOfDefaultMode({ defaultMode, stackedPipeline }: Settings): Settings["engines"] {
  const runs = (id: EngineId) =>
    defaultMode === "stacked"
      ? stackedPipeline.some(({ engine }) => engine === id)
      : MODE_OF_ENGINE[id] === defaultMode;
  return Object.fromEntries(ENGINE_IDS.map((id) => [id, { enabled: runs(id) }]));
}

import { z } from "zod";
import { pathKey, tidyPath } from "../folders.ts";
import { aggressiveConfigSchema, cacheAwareSchema, contextBudgetSchema, ultraConfigSchema } from "./aging.ts";
import { cavemanConfigSchema, languageConfigSchema } from "./caveman.ts";
import { liteConfigSchema } from "./lite.ts";
import { engineIdSchema, levelSchema, type Mode, modeSchema } from "./modes.ts";
import { DEFAULT_PIPELINE, pipelineStepSchema } from "./pipeline.ts";
import { rtkConfigSchema } from "./rtk.ts";

export const styleChoiceSchema = z.strictObject({ id: z.string(), level: levelSchema });
export type StyleChoice = z.infer<typeof styleChoiceSchema>;

type ModeByName = Record<string, Mode | null>;
const modes = z.record(z.string(), modeSchema.nullable()).default({});

/** A null removes the entry, since a merge cannot. */
const withoutNulls = (all: ModeByName) => Object.fromEntries(Object.entries(all).filter(([, mode]) => mode !== null));
const modeByName = modes.overwrite(withoutNulls);

/** A folder is listed once, and its latest spelling decides. */
const modeByFolder = modes.overwrite((all) => {
  const byKey = new Map(
    Object.entries(all).map(([folder, mode]) => [pathKey(folder), [tidyPath(folder), mode]] as const),
  );
  return withoutNulls(Object.fromEntries(byKey.values()));
});

export const settingsSchema = z.strictObject({
  enabled: z.boolean().default(true),
  defaultMode: modeSchema.default("balanced"),
  autoTriggerMode: modeSchema.default("stacked"),
  autoTriggerTokens: z.int().min(0).default(0),
  /** The size to go back to when auto-trigger is switched on again. */
  lastAutoTriggerTokens: z.int().min(1).default(32_000),
  /** Forward like mode `off`, and record what the plan would have saved. */
  watchOnly: z.boolean().default(false),
  preserveSystemPrompt: z.boolean().default(true),
  preserveSystemPromptMode: z.enum(["always", "whenNoCache", "never"]).default("always"),
  comboOverrides: modeByName,
  agentModes: modeByName,
  projectModes: modeByFolder,
  /** Results of these commands (by their start) and paths (globs) always pass whole. Secrets in them are redacted. */
  neverShorten: z
    .strictObject({
      commands: z.array(z.string().trim().min(1)).default([]),
      paths: z.array(z.string().min(1)).default([]),
    })
    .prefault({}),
  stackedPipeline: z
    .array(pipelineStepSchema)
    .default(DEFAULT_PIPELINE)
    .overwrite((steps) => (steps.length ? steps : DEFAULT_PIPELINE)),
  /** Mode `stacked` runs `stackedPipeline` even where that equals its default, and not the default combo. */
  stackedPipelineExplicit: z.boolean().default(false),
  /** Decides the default plan only while `enginesExplicit`; until then it shows what `defaultMode` runs. */
  engines: z
    .partialRecord(engineIdSchema, z.strictObject({ enabled: z.boolean(), level: z.string().optional() }))
    .default({}),
  enginesExplicit: z.boolean().default(false),
  activeComboId: z.string().nullable().default(null),
  compressionComboId: z.string().nullable().default(null),
  outputStyles: z.array(styleChoiceSchema).default([]),
  cavemanOutputMode: z
    .strictObject({ enabled: z.boolean().default(false), intensity: levelSchema.default("lite") })
    .prefault({}),
  ultraEngine: z.enum(["heuristic", "slm"]).default("heuristic"),
  ultraSlmPrewarm: z.boolean().default(false),
  lite: liteConfigSchema.prefault({}),
  rtkConfig: rtkConfigSchema.prefault({}),
  cavemanConfig: cavemanConfigSchema.prefault({}),
  languageConfig: languageConfigSchema.prefault({}),
  aggressive: aggressiveConfigSchema.prefault({}),
  ultra: ultraConfigSchema.prefault({}),
  cacheAware: cacheAwareSchema.prefault({}),
  contextBudget: contextBudgetSchema.prefault({}),
});
export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = settingsSchema.parse({});

export type DeepPartial<T> = T extends readonly unknown[]
  ? T
  : T extends object
    ? { [Key in keyof T]?: DeepPartial<T[Key]> }
    : T;
export type SettingsPatch = DeepPartial<Settings>;

/** The patch that really selects a mode: it also clears what would outrank `defaultMode`. */
export const selectMode = (mode: Settings["defaultMode"]): SettingsPatch => ({
  enabled: true,
  defaultMode: mode,
  activeComboId: null,
  enginesExplicit: false,
});

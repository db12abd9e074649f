import { z } from "zod";
import { engineIdSchema } from "./modes.ts";

const turns = z.int().min(1).max(100);
const tokens = z.int().min(0);

export const aggressiveConfigSchema = z.strictObject({
  /** Ages in turns: up to `verbatim` as sent, to `light` Lite, to `moderate` Caveman, older summarised. */
  thresholds: z
    .strictObject({ verbatim: turns.default(3), light: turns.default(8), moderate: turns.default(20) })
    .prefault({}),
  summarizerEnabled: z.boolean().default(true),
});

export const ultraConfigSchema = z.strictObject({
  /** The share of old prose that is kept. */
  compressionRate: z.number().min(0).max(1).default(0.5),
  minScoreThreshold: z.number().min(0).max(1).default(0.3),
  modelPath: z.string().nullable().default(null),
  /** How long a checkpoint waits for the model before the heuristic runs. */
  modelTimeoutMs: z.int().min(1).max(120_000).default(5000),
});

export const cacheAwareSchema = z.strictObject({
  ageCachedHistory: z.boolean().default(true),
});

export const contextBudgetSchema = z.strictObject({
  mode: z.enum(["off", "floor", "replace-autotrigger"]).default("off"),
  policy: z.enum(["reserve-output", "percentage", "absolute"]).default("reserve-output"),
  outputReserve: tokens.default(4096),
  safetyMargin: tokens.default(1024),
  absoluteBudget: tokens.default(0),
  pct: z.number().min(0).max(1).default(0.85),
  ladderOverride: z.array(z.strictObject({ engine: engineIdSchema, intensity: z.string().optional() })).optional(),
});

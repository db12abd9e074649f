import { z } from "zod";

export const MAX_RAW_OUTPUT_BYTES = 10_000_000;

export const rtkIntensitySchema = z.enum(["minimal", "standard", "aggressive"]);

export const rtkConfigSchema = z.strictObject({
  intensity: rtkIntensitySchema.default("minimal"),
  applyToToolResults: z.boolean().default(true),
  enabledFilters: z.array(z.string()).default([]),
  disabledFilters: z.array(z.string()).default([]),
  /** The line cap of a user's JSON filter that sets none. */
  maxLinesPerResult: z.int().min(0).max(100_000).default(120),
  /** Results above these sizes may be cut; 0 means never. */
  maxCharsPerResult: z.int().min(0).max(10_000_000).default(40_000),
  maxCharsPerFileRead: z.int().min(0).max(10_000_000).default(100_000),
  deduplicateThreshold: z.int().min(2).max(100).default(3),
  customFiltersEnabled: z.boolean().default(true),
  trustProjectFilters: z.boolean().default(false),
  rawOutputRetention: z.enum(["never", "failures", "always"]).default("never"),
  rawOutputMaxBytes: z.int().min(1024).max(MAX_RAW_OUTPUT_BYTES).default(1_048_576),
  rawOutputMaxFiles: z.int().min(1).max(10_000_000).default(1000),
  rawOutputMaxAgeDays: z.int().min(1).max(3650).default(30),
});
export type RtkConfig = z.infer<typeof rtkConfigSchema>;

import { z } from "zod";
import { levelSchema } from "./modes.ts";

export const cavemanConfigSchema = z.strictObject({
  compressRoles: z.array(z.enum(["user", "assistant", "system"])).default(["user"]),
  skipRules: z.array(z.string()).default([]),
  minMessageLength: z.int().min(0).default(50),
  preservePatterns: z.array(z.string()).default([]),
  intensity: levelSchema.default("lite"),
});
export type CavemanConfig = z.infer<typeof cavemanConfigSchema>;

export const languageConfigSchema = z.strictObject({
  enabled: z.boolean().default(false),
  defaultLanguage: z.string().min(1).default("en"),
  autoDetect: z.boolean().default(true),
  enabledPacks: z
    .array(z.string())
    .default(["en"])
    .overwrite((packs) => (packs.length ? packs : ["en"])),
});
export type LanguageConfig = z.infer<typeof languageConfigSchema>;

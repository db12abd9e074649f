import { RE2JS, type RE2JSSyntaxException } from "re2js";
import { z } from "zod";
import { levelSchema } from "./modes.ts";

export const PROSE_ROLES = ["user", "assistant", "system"] as const;
export const RULE_CONTEXTS = ["all", ...PROSE_ROLES] as const;
export const RULE_CATEGORIES = ["filler", "context", "structural", "dedup", "terse", "ultra"] as const;

/** RE2 matches in linear time, at the price of lookarounds and backreferences. */
const linearPatternSchema = z
  .string()
  .min(1)
  .max(1000)
  .superRefine((pattern, context) => {
    try {
      RE2JS.compile(pattern);
    } catch (error) {
      const cause = (error as RE2JSSyntaxException).getDescription();
      const message = `must be an RE2 pattern, with no lookarounds or backreferences (${cause})`;
      context.addIssue({ code: "custom", message });
    }
  });

export const cavemanConfigSchema = z.strictObject({
  compressRoles: z.array(z.enum(PROSE_ROLES)).default(["user"]),
  skipRules: z.array(z.string()).default([]),
  minMessageLength: z.int().min(0).default(50),
  preservePatterns: z.array(linearPatternSchema).max(100).default([]),
  intensity: levelSchema.default("lite"),
});
export type CavemanConfig = z.infer<typeof cavemanConfigSchema>;

export const languageConfigSchema = z.strictObject({
  /** Lets output styles leave English, and `defaultLanguage` count. Caveman detects languages without it. */
  enabled: z.boolean().default(false),
  defaultLanguage: z.string().min(1).default("en"),
  autoDetect: z.boolean().default(true),
  enabledPacks: z
    .array(z.string())
    .default(["en"])
    .overwrite((packs) => (packs.length ? packs : ["en"])),
});
export type LanguageConfig = z.infer<typeof languageConfigSchema>;

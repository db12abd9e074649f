import { z } from "zod";
import { RULE_CATEGORIES, RULE_CONTEXTS } from "../settings/caveman.ts";
import { levelSchema } from "../settings/modes.ts";
import { endpoint } from "./endpoint.ts";

const ruleSchema = z.object({
  name: z.string(),
  context: z.enum(RULE_CONTEXTS),
  category: z.enum(RULE_CATEGORIES),
  minIntensity: levelSchema,
  intensities: z.array(levelSchema),
  description: z.string(),
  source: z.enum(["builtin", "user"]),
  example: z.object({ before: z.string(), after: z.string() }).optional(),
});
export type RuleSummary = z.infer<typeof ruleSchema>;

const costedTextSchema = z.object({ text: z.string(), tokens: z.number() });

const styleSchema = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  levels: z.record(levelSchema, costedTextSchema),
});
export type StyleSummary = z.infer<typeof styleSchema>;

export const proseEndpoints = {
  languagePacks: endpoint({
    method: "GET",
    path: "/api/compression/language-packs",
    summary: "List the Caveman rule packs, and the files that were skipped",
    access: "open",
    response: z.object({
      languages: z.array(z.string()),
      packs: z.array(z.object({ language: z.string(), categories: z.array(z.string()), ruleCount: z.number() })),
      /** Where the user's own packs go. */
      folder: z.string(),
      diagnostics: z.array(z.object({ path: z.string(), message: z.string() })),
    }),
  }),
  rules: endpoint({
    method: "GET",
    path: "/api/compression/rules",
    summary: "List one language's Caveman rules, in running order",
    access: "open",
    query: z.object({ language: z.string().min(1).default("en") }),
    response: z.object({ rules: z.array(ruleSchema) }),
  }),
  outputStyles: endpoint({
    method: "GET",
    path: "/api/compression/output-styles",
    summary: "List the output styles of a language, with their exact texts and token costs",
    access: "open",
    query: z.object({ language: z.string().min(1).optional() }),
    response: z.object({
      /** The one asked for, or else that of the settings; English if it has no translation. */
      language: z.string(),
      languages: z.array(z.string()),
      styles: z.array(styleSchema),
      /** The styles in the settings, the legacy output mode included. */
      chosen: z.array(z.object({ id: z.string(), level: levelSchema })),
      /** All that a request with no override gets: nothing in mode `off`, and also what its combo adds. */
      block: costedTextSchema.nullable(),
    }),
  }),
};

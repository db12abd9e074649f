import { z } from "zod";
import { PLAINLY } from "../../../../shared/plain-errors.ts";
import { RULE_CATEGORIES, RULE_CONTEXTS } from "../../../../shared/settings/caveman.ts";
import { levelSchema } from "../../../../shared/settings/modes.ts";

const MAX_RULES = 500;

const ruleSchema = z
  .object({
    name: z.string().min(1),
    pattern: z.string().min(1),
    flags: z.string().default("gi"),
    replacement: z.string().optional(),
    replacementMap: z.record(z.string(), z.string()).optional(),
    context: z.enum(RULE_CONTEXTS).default("all"),
    category: z.enum(RULE_CATEGORIES).default("filler"),
    minIntensity: levelSchema.default("lite"),
    description: z.string().default(""),
    /** A text that the rule shortens. Other tools may use the key for something else. */
    example: z.string().optional().catch(undefined),
  })
  .superRefine(({ pattern, flags, replacement, replacementMap }, context) => {
    if (replacement === undefined && !replacementMap) {
      context.addIssue({ code: "custom", message: "A rule needs a replacement or a replacementMap" });
    }
    try {
      new RegExp(pattern, flags);
    } catch (error) {
      context.addIssue({ code: "custom", path: ["pattern"], message: (error as Error).message });
    }
  });
export type Rule = z.infer<typeof ruleSchema>;

const packSchema = z.object({
  language: z.string().min(1),
  category: z.string().min(1),
  rules: z.array(ruleSchema).max(MAX_RULES),
});

/** One file of rules, as plain data. */
export interface RulePack extends z.infer<typeof packSchema> {
  /** A user's patterns may backtrack, so the gateway runs them on a worker that it can stop. */
  source: "builtin" | "user";
  /** Differs whenever the rules do; compiled packs are cached under it. */
  digest: string;
}

/** Throws the first fault and its place: one bad rule invalidates the file. */
export function parseRulePack(json: unknown, origin: Pick<RulePack, "source" | "digest">): RulePack {
  const { data, error } = packSchema.safeParse(json, PLAINLY);
  if (data) return { ...data, ...origin };
  const { path = [], message } = error.issues[0] ?? {};
  throw new Error(path.length ? `${z.core.toDotPath(path)}: ${message}` : message);
}

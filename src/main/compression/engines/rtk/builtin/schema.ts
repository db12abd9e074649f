import { z } from "zod";
import type { FilterDefinition } from "../filter.ts";
import { identityFields, replacementsSchema } from "../json/schema.ts";
import { PARSERS } from "./parsers/index.ts";

const strings = z.array(z.string()).default([]);
const section = z.strictObject({ after: z.string(), until: z.string().optional() }).optional();

const lineRule = z.strictObject({
  lines: z.array(z.string()).min(1),
  /** Lines that belong to the one before them. */
  followedBy: z.string().optional(),
  within: section,
  outside: section,
  /** Fewer lines than this are a short list, which is worth reading. */
  atLeast: z.int().default(1),
  /**
   * Which of the lines stay all the same: the `first` copy of each, the `last` one before a line that is not noise, or
   * `headings` with more than noise under them.
   */
  keep: z.enum(["first", "last", "headings"]).optional(),
});
export type LineRule = z.infer<typeof lineRule>;

/**
 * The JSON format with its cutting stages replaced. There is no keep-list, cap or verdict to write, so a line that
 * the filter does not know always stays.
 */
const builtinFilterSchema = z.strictObject({
  ...identityFields,
  label: z.string().min(1),
  match: z.strictObject({
    commands: strings,
    patterns: strings,
    outputTypes: strings,
    kinds: z.array(z.enum(["shell", "search", "listing"])).default(["shell"]),
    /** Commands that ask for the lines which are otherwise noise. */
    asking: strings,
  }),
  rules: z.strictObject({
    noise: z.array(lineRule.extend({ what: z.string() })).default([]),
    parsers: z.array(z.enum(Object.keys(PARSERS) as (keyof typeof PARSERS)[])).default([]),
    /** Lines that say nothing, such as rules and empty gutters. They go without a marker. */
    decoration: z.array(lineRule).default([]),
    replace: replacementsSchema,
  }),
  tests: z
    .array(
      z.strictObject({
        name: z.string(),
        origin: z.enum(["real", "composed"]),
        command: z.string(),
        input: z.array(z.string()),
        expected: z.array(z.string()),
      }),
    )
    .min(1),
});
export type BuiltinFilter = z.infer<typeof builtinFilterSchema>;

export function parseBuiltinFilter(json: unknown, digest: string): FilterDefinition {
  const spec = builtinFilterSchema.parse(json);
  const { id, label: name, description, category, priority } = spec;
  return { id, name, description, category, priority, source: "builtin", sourceFormat: "omniroute-json", digest, spec };
}

import { z } from "zod";
import type { FilterDefinition } from "../filter.ts";
import { identityFields } from "../json/schema.ts";
import { PARSERS } from "./parsers/index.ts";

const strings = z.array(z.string()).default([]);
const section = z.strictObject({ after: z.string(), until: z.string().optional() });

const lineRule = z.strictObject({
  /** The marker's name for the lines. */
  what: z.string(),
  lines: z.array(z.string()).min(1),
  /** Lines that belong to the one before them. */
  followedBy: z.string().optional(),
  /** A line is noise only if a later one matches this and captures the same name. */
  confirmedBy: z.string().optional(),
  /** Captures the tool's own count of these items. With more lines than that, some are another program's. */
  countedBy: z.string().optional(),
  /** The tool's opening line. Where the output has one, what stands before it is another program's. */
  begins: z.string().optional(),
  within: section.optional(),
  outside: z.array(section).default([]),
  /** Fewer lines than this are a short list, which is worth reading. */
  atLeast: z.int().default(1),
  /**
   * Which of the lines stay all the same: the `first` copy of each, the `last` one before a line that is not noise, or
   * the `next` one after such a line.
   */
  keep: z.enum(["first", "last", "next"]).optional(),
});
export type LineRule = z.infer<typeof lineRule>;

/**
 * The JSON format with its cutting stages replaced. There is no keep-list, cap, rewrite or verdict, so a line that
 * the filter does not know always stays as it is.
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
  /** Without rules a filter only recognises its tool, for the `outputTypes` of users' filters. */
  rules: z
    .strictObject({
      noise: z.array(lineRule).default([]),
      parsers: z.array(z.enum(Object.keys(PARSERS) as (keyof typeof PARSERS)[])).default([]),
      /** The headings that indentation does not show. */
      headings: z.array(z.strictObject({ line: z.string(), until: z.string().optional() })).default([]),
    })
    .prefault({}),
  tests: z
    .array(
      z.strictObject({
        name: z.string(),
        origin: z.enum(["real", "composed"]),
        command: z.string(),
        input: z.array(z.string()),
        /** Absent when the input stays whole. */
        expected: z.array(z.string()).optional(),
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

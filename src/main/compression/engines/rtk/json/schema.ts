import { z } from "zod";
import { PLAINLY } from "../../../../../shared/plain-errors.ts";
import type { FilterDefinition } from "../filter.ts";

const patterns = z.array(z.string()).default([]);
const flag = z.boolean().default(false);
const count = (fallback: number) => z.int().min(0).default(fallback);

export const identityFields = {
  id: z.string().min(1),
  description: z.string().default(""),
  category: z.enum(["git", "test", "build", "shell", "docker", "package", "infra", "cloud", "generic"]),
  priority: z.int().min(0).max(100).default(50),
};

const replacementsSchema = z.array(z.strictObject({ pattern: z.string(), replacement: z.string() })).default([]);

const tests = z
  .array(z.strictObject({ name: z.string(), input: z.string(), expected: z.string(), command: z.string().optional() }))
  .default([]);

const rulesOfBothForms = {
  stripAnsi: flag,
  filterStderr: flag,
  replace: replacementsSchema,
  matchOutput: z
    .array(z.strictObject({ pattern: z.string(), message: z.string(), unless: z.string().optional() }))
    .default([]),
  collapsePatterns: patterns,
  truncateLineAt: count(0),
  maxLines: count(0),
  onEmpty: z.string().default(""),
};

const nestedForm = z.strictObject({
  ...identityFields,
  label: z.string().min(1),
  match: z.strictObject({ commands: patterns, patterns, outputTypes: patterns }),
  rules: z
    .strictObject({
      ...rulesOfBothForms,
      dropPatterns: patterns,
      includePatterns: patterns,
      deduplicate: flag,
      headLines: count(20),
      tailLines: count(20),
    })
    .prefault({}),
  preserve: z.strictObject({ errorPatterns: patterns, summaryPatterns: patterns }).prefault({}),
  tests,
});
export type JsonFilter = z.infer<typeof nestedForm>;

const flatForm = z
  .strictObject({
    ...identityFields,
    ...rulesOfBothForms,
    name: z.string().min(1),
    commandTypes: z.array(z.string()).min(1),
    stripPatterns: patterns,
    keepPatterns: patterns,
    priorityPatterns: patterns,
    preserveHead: count(20),
    preserveTail: count(20),
    tests,
  })
  .transform((flat): JsonFilter => {
    const { id, name, description, category, priority, tests, commandTypes, ...limits } = flat;
    const { stripPatterns, keepPatterns, priorityPatterns, preserveHead, preserveTail, ...rules } = limits;
    return {
      id,
      label: name,
      description,
      category,
      priority,
      match: { commands: [], patterns: [], outputTypes: commandTypes },
      rules: {
        ...rules,
        dropPatterns: stripPatterns,
        includePatterns: keepPatterns,
        deduplicate: rules.collapsePatterns.length > 0,
        headLines: preserveHead,
        tailLines: preserveTail,
      },
      preserve: { errorPatterns: priorityPatterns, summaryPatterns: [] },
      tests,
    };
  });

// Choosing the form first gives an error about one key, where a union would report both forms.
const formOf = (entry: unknown) =>
  entry instanceof Object && !("match" in entry) && ("commandTypes" in entry || "name" in entry)
    ? flatForm
    : nestedForm;

/**
 * The filters of a parsed `filters.json`, which holds one or an array. `digest` is the file's. Throws a ZodError whose
 * paths start at the file's root.
 */
export function parseJsonFilters(json: unknown, source: "project" | "global", digest: string): FilterDefinition[] {
  const entries: unknown[] = Array.isArray(json) ? json : [json];
  return entries.map((entry, index) => {
    const { data: spec, error } = formOf(entry).safeParse(entry, PLAINLY);
    if (error) {
      const root = Array.isArray(json) ? [index] : [];
      throw new z.ZodRealError(error.issues.map((issue) => ({ ...issue, path: [...root, ...issue.path] })));
    }
    const { id, label: name, description, category, priority } = spec;
    const origin = { source, sourceFormat: "omniroute-json", digest: `${digest}:${index}` } as const;
    return { id, name, description, category, priority, ...origin, spec };
  });
}

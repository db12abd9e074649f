import { z } from "zod";
import { PLAINLY } from "../../../../../shared/plain-errors.ts";
import type { FilterDefinition } from "../filter.ts";

// TOML integers are read as bigints, which tells `10` from `10.0` as RTK does.
const limit = z.bigint("must be a whole number").min(0n, "must be at least 0").transform(Number).optional();
const patterns = z.array(z.string()).default([]);

const filterSchema = z.strictObject({
  match_command: z.string(),
  description: z.string().default(""),
  /** Agents hand over both streams as one text, so there is nothing to append. */
  filter_stderr: z.boolean().default(false),
  strip_ansi: z.boolean().default(false),
  replace: z.array(z.strictObject({ pattern: z.string(), replacement: z.string() })).default([]),
  match_output: z
    .array(z.strictObject({ pattern: z.string(), message: z.string(), unless: z.string().optional() }))
    .default([]),
  strip_lines_matching: patterns,
  keep_lines_matching: patterns,
  truncate_lines_at: limit,
  head_lines: limit,
  tail_lines: limit,
  max_lines: limit,
  on_empty: z.string().optional(),
});

const testsSchema = z.array(z.strictObject({ name: z.string(), input: z.string(), expected: z.string() }));

const fileSchema = z.object({
  schema_version: z.literal(1n, "must be 1"),
  filters: z.record(z.string(), filterSchema).default({}),
  tests: z.record(z.string(), testsSchema).default({}),
});

export type TomlFilter = z.infer<typeof filterSchema> & { tests: z.infer<typeof testsSchema> };

function inByteOrder(a: string, b: string): number {
  const bytesOf = (name: string) => Array.from(new TextEncoder().encode(name), (byte) => String.fromCharCode(byte));
  return bytesOf(a).join("") < bytesOf(b).join("") ? -1 : 1;
}

/**
 * The filters of a parsed `filters.toml`, in the order in which RTK tries them, and the names that have tests but no
 * filter. `digest` is the file's. Throws a ZodError whose paths start at the file's root.
 */
export function parseTomlFilters(
  toml: unknown,
  source: "project" | "global",
  digest: string,
): { filters: FilterDefinition[]; strayTests: string[] } {
  const file = fileSchema.parse(toml, PLAINLY);
  const tests = new Map(Object.entries(file.tests));
  const filters = Object.entries(file.filters)
    .sort(([a], [b]) => inByteOrder(a, b))
    .map(([id, filter]): FilterDefinition => {
      const spec: TomlFilter = { ...filter, tests: tests.get(id) ?? [] };
      const origin = { source, sourceFormat: "rtk-toml-v1", digest } as const;
      return { id, name: id, description: filter.description, category: "generic", priority: 50, ...origin, spec };
    });
  return { filters, strayTests: [...tests.keys()].filter((id) => !Object.hasOwn(file.filters, id)) };
}

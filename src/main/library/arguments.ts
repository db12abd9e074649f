import { z } from "zod";
import { assertWithinLimits } from "../dialects/json-limits.ts";

/** Callers in plain JavaScript have no compiler to check for them. Throws an error that names the argument. */
export function checkArguments(shape: z.ZodRawShape, given: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(given)) assertWithinLimits(value, name);
  const [issue] = z.object(shape).safeParse(given).error?.issues ?? [];
  if (issue) throw new TypeError(`${z.core.toDotPath(issue.path)}: ${issue.message}`);
}

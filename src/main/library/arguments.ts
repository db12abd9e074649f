import { z } from "zod";

/** Callers in plain JavaScript have no compiler to check for them. Throws a TypeError that names the argument. */
export function checkArguments(shape: z.ZodRawShape, given: Record<string, unknown>): void {
  const [issue] = z.object(shape).safeParse(given).error?.issues ?? [];
  if (issue) throw new TypeError(`${z.core.toDotPath(issue.path)}: ${issue.message}`);
}

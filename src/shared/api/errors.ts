import type { z } from "zod";
import { PLAINLY } from "../plain-errors.ts";

export interface FieldError {
  /** A dotted path. */
  field: string;
  message: string;
}

/** A refusal by the management API: thrown by handlers, and again by the client. */
export class ApiError extends Error {
  readonly status: number;
  readonly details?: FieldError[];

  constructor(status: number, message: string, details?: FieldError[]) {
    super(message);
    this.status = status;
    this.details = details;
  }
}

export function invalidFields(details: FieldError[]): ApiError {
  const causes = details.map(({ field, message }) => (field ? `${field}: ${message}` : message));
  return new ApiError(400, `Invalid request: ${causes.join("; ")}`, details);
}

/** The parsed value, or a 400 that names each bad field. */
export function checked<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value, PLAINLY);
  if (result.success) return result.data;
  throw invalidFields(
    result.error.issues.flatMap((issue) =>
      issue.code === "unrecognized_keys"
        ? issue.keys.map((key) => ({ field: [...issue.path, key].join("."), message: "unknown key" }))
        : [{ field: issue.path.join("."), message: issue.message }],
    ),
  );
}

import type { z } from "zod";

const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

function bounded(side: string, origin: string, limit: number | bigint): string {
  const figure = limit.toLocaleString("en-US");
  const unit = { string: "characters", array: "entries" }[origin];
  if (!unit) return `must be ${side} ${figure}`;
  return side === "at least" && figure === "1" ? "must not be empty" : `must have ${side} ${figure} ${unit}`;
}

const oneOf = (values: readonly unknown[]) =>
  `must be ${values.length > 1 ? "one of " : ""}${values.map((value) => (value === "" ? '""' : value)).join(", ")}`;

/** Options for `parse`, which word each fault for a person. A schema's own message outranks them. */
export const PLAINLY: z.core.ParseContext<z.core.$ZodIssue> = {
  error(issue) {
    switch (issue.code) {
      case "invalid_type":
        return issue.input === undefined ? "is missing" : `must be ${KINDS[issue.expected] ?? issue.expected}`;
      case "too_small":
        return bounded(issue.inclusive === false ? "over" : "at least", issue.origin, issue.minimum);
      case "too_big":
        return bounded(issue.inclusive === false ? "under" : "at most", issue.origin, issue.maximum);
      case "invalid_value":
        return oneOf(issue.values);
      case "unrecognized_keys":
        return `unknown key ${issue.keys.join(", ")}`;
      default:
        return Array.isArray(issue.options) ? oneOf(issue.options) : "is not in a form that Pith reads";
    }
  },
};

import { JSON_STRING } from "../../lite/json.ts";

/** A scalar is kept as it was written, and an object as a list, so that numbers, key order and twin keys survive. */
export type Json = string | { items: Json[] } | { fields: [key: string, value: Json][] };

const TOKEN = new RegExp(`${JSON_STRING.source}|[{}[\\]]|[^\\s,:{}[\\]"]+`, "g");
const MAX_DEPTH = 100;

/** Reads text that is known to be valid JSON. Undefined if it is nested too deeply. */
export function readJson(json: string): Json | undefined {
  const open: Json[][] = [];
  let values: Json[] = [];
  for (const [token] of json.matchAll(TOKEN)) {
    if (token === "{" || token === "[") {
      if (open.push(values) > MAX_DEPTH) return undefined;
      values = [];
    } else if (token === "}" || token === "]") {
      const closed = token === "]" ? { items: values } : { fields: paired(values) };
      values = open.pop() ?? [];
      values.push(closed);
    } else values.push(token);
  }
  return values[0];
}

const paired = (values: Json[]) =>
  Array.from({ length: values.length / 2 }, (_, at): [string, Json] => [
    String(values[2 * at]),
    values[2 * at + 1] ?? "",
  ]);

export const fieldsOf = (value: Json): [string, Json][] =>
  typeof value === "object" && "fields" in value ? value.fields : [];

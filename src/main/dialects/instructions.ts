import type { Place } from "../prompt/prompt.ts";
import type { JsonObject } from "./json.ts";
import { type Edit, escaped } from "./splice.ts";

/** Puts text ahead of a string, or as the first part of an array of parts. */
export function lead(content: string | unknown[], path: Place, text: string, part: JsonObject): Edit {
  if (typeof content === "string") return { path, opening: escaped(content ? `${text}\n\n` : text) };
  return prependElement(content, path, part);
}

export const prependElement = (array: unknown[], path: Place, element: JsonObject): Edit => ({
  path,
  opening: JSON.stringify(element) + (array.length ? "," : ""),
});

/** Adds a field after another, so that it also overrules a null of the same name that comes earlier. */
export const addField = (after: Place, name: string, value: unknown): Edit => ({
  path: after,
  following: `,${JSON.stringify(name)}:${JSON.stringify(value)}`,
});

/** The path of the object's last field. */
export const lastField = (object: JsonObject, path: Place = []): Place => [...path, Object.keys(object).at(-1) ?? ""];

export const isContent = (value: unknown): value is string | unknown[] =>
  typeof value === "string" || Array.isArray(value);

import { isPlainObject } from "es-toolkit";
import { parseWithinLimits } from "./json-limits.ts";

export type JsonObject = Record<string, unknown>;

const NO_FIELDS: JsonObject = Object.freeze({});

// Bodies are read leniently: a field of an unexpected type reads as absent, and so is forwarded untouched.
export const asObject = (value: unknown): JsonObject =>
  typeof value === "object" && value !== null ? (value as JsonObject) : NO_FIELDS;
export const asArray = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const asString = (value: unknown): string => (typeof value === "string" ? value : "");
export const asNumber = (value: unknown): number | undefined => (typeof value === "number" ? value : undefined);

/** Undefined if the text is not JSON, or is past the limits. */
export function parseJson(text: string): unknown {
  try {
    return parseWithinLimits(text);
  } catch {
    return undefined;
  }
}

export function parseObject(text: string): JsonObject | undefined {
  const value = parseJson(text);
  return isPlainObject(value) ? value : undefined;
}

/** The value of what stands between the quotes of a string literal. */
export const unescaped = (literal: string): string =>
  literal.replace(/\\([\s\S])/g, (_, char: string) => ({ n: "\n", t: "\t" })[char] ?? char);

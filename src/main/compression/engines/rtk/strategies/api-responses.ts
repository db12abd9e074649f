import { counted, marker } from "../../../../prompt/notes.ts";
import { reportsFailure } from "../../../../reading/failures.ts";
import type { Rewrite } from "../../../step.ts";
import { JSON_PADDING, mapJson, minified } from "../../lite/json.ts";
import { type Cut, clipAroundFailures, withGaps } from "./cut.ts";
import { fieldsOf, type Json, readJson } from "./json-tree.ts";
import { type Fields, keepSample } from "./records.ts";

const MIN_ROWS = 4;
const MIN_BUDGET = 400;
const PATCH = /@@ -\d/;
const NAME_KEY = /^"(?:name|path|filename|key|title)"$/;
const LEFT_OUT = " left out of this view";
const EMPTY = /^(?:null|false|0|""|\[\]|\{\})$/;

/** `cut` is set when content may be left out; `cut.budget` is then what this value may fill. */
function write(value: Json, cut?: Cut): string {
  if (typeof value === "string") {
    return cut && !PATCH.test(value) ? clipAroundFailures(value, Math.max(cut.budget / 2, MIN_BUDGET), cut) : value;
  }
  if ("items" in value) return writeArray(value.items, cut);
  return writeObject(writeFields(value, cut));
}

const writeFields = (value: Json, cut?: Cut): Fields =>
  fieldsOf(value).flatMap(([key, inner]): Fields => (cut && inner === "null" ? [] : [[key, write(inner, cut)]]));

const writeObject = (fields: Fields) => `{${fields.map(([key, text]) => `${key}:${text}`).join(",")}}`;

/** Failures and patches. A field such as `"error": null` reports nothing. */
const mustStay = (fields: Fields) =>
  fields.some(([key, text]) => !EMPTY.test(text) && (reportsFailure(key) || reportsFailure(text) || PATCH.test(text)));

function writeArray(items: Json[], cut?: Cut): string {
  const inner = cut && { ...cut, budget: cut.budget / Math.min(items.length, 10) };
  const isObject = (item: Json) => typeof item === "object" && "fields" in item;
  const records = items.map((item): Fields => (isObject(item) ? writeFields(item, inner) : [["", write(item, inner)]]));
  const plain = items.map((item, at) =>
    isObject(item) ? writeObject(records[at] ?? []) : (records[at]?.[0]?.[1] ?? ""),
  );
  const table = items.every(isObject) ? tabulate(records, plain) : undefined;
  const rows = table?.rows ?? plain;
  const shown = cut ? condense(rows, records, items, cut) : rows;
  return table ? `[${table.header}\n${shown.join(",\n")}]` : `[${shown.join(",")}]`;
}

/** A header of rows is a marker too, but leaves nothing out. */
const isClipped = (text: string) => text.includes(LEFT_OUT);

/** Objects with the same keys, as a header and a row each. A value that all of them share is given once. */
function tabulate(records: Fields[], plain: string[]): { header: string; rows: string[] } | undefined {
  const [first = []] = records;
  const sameKeys = (fields: Fields) =>
    fields.length === first.length && fields.every(([key], at) => key === first[at]?.[0]);
  if (records.length < MIN_ROWS || !records.every(sameKeys)) return undefined;
  const varies = first.map(([, text], at) => isClipped(text) || records.some((fields) => fields[at]?.[1] !== text));
  const shared = first.filter((_, at) => !varies[at]);
  const keys = first.filter((_, at) => varies[at]).map(([key]) => key);
  const header = marker(
    `${records.length} objects as rows of ${keys.join(",")}${shared.length ? `; each also has ${writeObject(shared)}` : ""}`,
  );
  const rows = records.map(
    (fields) =>
      `[${fields
        .filter((_, at) => varies[at])
        .map(([, text]) => text)
        .join(",")}]`,
  );
  const sizeOf = (texts: string[]) => texts.reduce((chars, text) => chars + text.length, 0);
  return keys.length && (header.length + sizeOf(rows)) * 1.15 < sizeOf(plain) ? { header, rows } : undefined;
}

/** The plain values in an object and in the objects within it, each under its whole path. */
const leavesOf = (value: Json, path = ""): Fields =>
  typeof value === "string" ? [[path, value]] : fieldsOf(value).flatMap(([key, inner]) => leavesOf(inner, path + key));

function condense(rows: string[], records: Fields[], items: Json[], cut: Cut): string[] {
  const budget = Math.max(cut.budget, MIN_BUDGET);
  const kept = new Set([...rows.keys()].filter((at) => at === 0 || mustStay(records[at] ?? [])));
  keepSample(
    kept,
    rows,
    items.map((item) => leavesOf(item)),
    budget,
  );
  // With their names, the agent can still ask for the items that it does not see.
  const names = records.map((fields) => fields.find(([key]) => NAME_KEY.test(key))?.[1]);
  const listsNames = names.every(Boolean) && names.join().length <= budget * 0.4;
  return withGaps(rows, kept, (start, end) =>
    cut.mark(counted(end - start, "item") + (listsNames ? ` (${names.slice(start, end).join()})` : "")),
  );
}

export function apiResponses(text: string, cut: Cut): Rewrite | undefined {
  let omits = false;
  let wasPadded = false;
  const short = mapJson(text, (json) => {
    const tree = readJson(json);
    if (!tree) return json;
    wasPadded ||= minified(json) !== json;
    const whole = write(tree);
    if (json.length <= cut.limit || whole.length <= cut.room) return whole;
    const nulls = countNulls(tree);
    const condensed = write(tree, cut) + (nulls ? `\n${cut.mark(counted(nulls, "null field"))}` : "");
    if (condensed.length >= whole.length) return whole;
    omits = true;
    return condensed;
  });
  return { text: short, omits, removed: wasPadded ? [JSON_PADDING] : [] };
}

function countNulls(value: Json): number {
  if (typeof value === "string") return 0;
  if ("items" in value) return value.items.reduce((sum: number, item) => sum + countNulls(item), 0);
  return value.fields.reduce((sum, [, inner]) => sum + (inner === "null" ? 1 : countNulls(inner)), 0);
}

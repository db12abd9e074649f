import { hash } from "node:crypto";
import isEmpty from "es-toolkit/compat/isEmpty";
import { z } from "zod";
import { isAgentUrl } from "../address.ts";
import { ConfigDocument, sameData } from "./document.ts";
import { missingFolders } from "./files.ts";
import { type KeyPath, splice, type Value } from "./format.ts";

export interface Edit {
  file: string;
  path: (string | number)[];
  value: Value;
  /** Adds the value to the list at `path`. */
  append?: boolean;
  /** The table around the key is invalid without it. If Pith made that table, it goes whole with the key. */
  vital?: boolean;
  /** The connection works without it, so the user may replace it. */
  optional?: boolean;
}

const keyUndoSchema = z.object({
  path: z.array(z.union([z.string(), z.number()])),
  value: z.unknown(),
  append: z.boolean().optional(),
  vital: z.boolean().optional(),
  optional: z.boolean().optional(),
  previous: z.unknown().optional(),
  /** How much of the path was there before. */
  depth: z.number(),
  /** The edit that gives back the former text. */
  reverse: z.tuple([z.number(), z.number(), z.string()]),
});
type KeyUndo = z.infer<typeof keyUndoSchema>;

/** How to take Pith's keys out of one file. It holds no copy of the file, which may contain API keys. */
export const fileUndoSchema = z.object({
  file: z.string(),
  /** Null unless Pith created the file. */
  createdFolders: z.array(z.string()).nullable(),
  /** Of the text as Pith wrote it. */
  sha256: z.string(),
  keys: z.array(keyUndoSchema),
  /** The mode that it had, if it was made owner-only because it holds Pith's secret. */
  mode: z.number().optional(),
});
export type FileUndo = z.infer<typeof fileUndoSchema>;

const positionIn = (list: unknown, value: unknown) =>
  Array.isArray(list) ? list.findLastIndex((item) => sameData(item, value)) : -1;

export function holds(document: ConfigDocument, { path, value, append }: Pick<KeyUndo, "path" | "value" | "append">) {
  return append ? positionIn(document.get(path), value) >= 0 : sameData(document.get(path), value);
}

function reverseOf(before: string, after: string): KeyUndo["reverse"] {
  let start = 0;
  while (start < before.length && before[start] === after[start]) start++;
  const room = Math.min(before.length, after.length) - start;
  let tail = 0;
  while (tail < room && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return [start, after.length - tail, before.slice(start, before.length - tail)];
}

function applyEdit(document: ConfigDocument, { path, value, append, vital, optional }: Edit): KeyUndo {
  const before = document.text;
  const previous = document.get(path);
  const depth = path.filter((_, index) => document.get(path.slice(0, index + 1)) !== undefined).length;
  if (append && Array.isArray(previous)) document.set([...path, previous.length], value);
  else document.set(path, append ? [previous ?? [], value].flat() : value);
  return {
    path,
    value,
    append,
    vital,
    optional,
    previous: append ? undefined : previous,
    depth,
    reverse: reverseOf(before, document.text),
  };
}

export function applyEdits(file: string, text: string | undefined, edits: Edit[]): { text: string; undo: FileUndo } {
  const document = new ConfigDocument(file, text);
  const keys = edits.flatMap((edit) => (holds(document, edit) ? [] : [applyEdit(document, edit)]));
  const createdFolders = text === undefined ? missingFolders(file) : null;
  return { text: document.text, undo: { file, createdFolders, sha256: hash("sha256", document.text), keys } };
}

function undoKey(document: ConfigDocument, key: KeyUndo): void {
  const { path, value, append, vital, previous, depth } = key;
  if (!holds(document, key)) return;
  if (append) document.remove([...path, positionIn(document.get(path), value)]);
  else if (vital && depth < path.length - 1) document.remove(path.slice(0, -1));
  else if (previous === undefined) document.remove(path);
  else document.set(path, previous);
  for (let length = path.length; length > depth; length--) {
    const container = document.get(path.slice(0, length));
    if (typeof container === "object" && isEmpty(container)) document.remove(path.slice(0, length));
  }
}

function pathsTo(wanted: unknown, data: unknown, path: KeyPath = []): KeyPath[] {
  if (typeof data !== "object" || !data) return data === wanted ? [path] : [];
  const keyOf = (key: string) => (Array.isArray(data) ? Number(key) : key);
  return Object.entries(data).flatMap(([key, item]) => pathsTo(wanted, item, [...path, keyOf(key)]));
}

/** Puts `previous` wherever the value is now. An agent reorders its list of providers, and copies their base URLs. */
export function putBack(document: ConfigDocument, value: unknown, previous: unknown): void {
  for (const copy of pathsTo(value, document.get([]))) {
    if (previous === undefined) document.remove(copy);
    else document.set(copy, previous);
  }
}

const isListedUrl = ({ path, value }: KeyUndo) => isAgentUrl(value) && path.some((key) => typeof key === "number");

/** The text without Pith's keys, or undefined if the file should go. A key that the user has changed since stays. */
export function undoEdits({ file, createdFolders, sha256, keys }: FileUndo, text: string | undefined) {
  if (text === undefined) return undefined;
  let restored: string;
  if (hash("sha256", text) === sha256) {
    restored = keys.reduceRight((current, { reverse }) => splice(current, ...reverse), text);
  } else {
    const document = new ConfigDocument(file, text);
    for (const key of keys.toReversed()) undoKey(document, key);
    for (const { value, previous } of keys.filter(isListedUrl)) putBack(document, value, previous);
    restored = document.text;
  }
  return createdFolders && /^(\{\})?$/.test(restored.trim()) ? undefined : restored;
}

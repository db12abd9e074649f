import { isEqual } from "es-toolkit";
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { appendLines, type Format, insertBelow, type KeyPath, newlineOf, removeLines, splice } from "./format.ts";

type Entry = AST.TOMLKeyValue | AST.TOMLTable;

const entriesOf = (text: string): Entry[] => parseTOML(text).body[0].body;

const tomlKey = (path: KeyPath): string =>
  path.map((key) => (/^[\w-]+$/.test(String(key)) ? key : JSON.stringify(key))).join(".");

/** The table or key at a path, however it is spelled: under a header, dotted or inline. */
function find(entries: Entry[], path: KeyPath): Entry | undefined {
  for (const entry of entries) {
    const keys = entry.type === "TOMLTable" ? entry.resolvedKey : getStaticTOMLValue(entry.key);
    if (!isEqual(keys, path.slice(0, keys.length))) continue;
    if (keys.length === path.length) return entry;
    const holder = entry.type === "TOMLTable" ? entry : entry.value;
    const inner = "body" in holder && find(holder.body, path.slice(keys.length));
    if (inner) return inner;
  }
  return undefined;
}

/** Only for strings and booleans, which TOML spells as JSON does. */
export const toml: Format = {
  parse(text) {
    try {
      return getStaticTOMLValue(parseTOML(text));
    } catch (error) {
      throw error instanceof ParseError ? new Error(`${error.message} on line ${error.lineNumber}`) : error;
    }
  },

  set(text, path, value) {
    const entries = entriesOf(text);
    const existing = find(entries, path);
    if (existing?.type === "TOMLKeyValue") return splice(text, ...existing.value.range, JSON.stringify(value));

    const line = `${tomlKey(path.slice(-1))} = ${JSON.stringify(value)}`;
    const tablePath = path.slice(0, -1);
    const above = tablePath.length ? find(entries, tablePath) : entries.findLast(({ type }) => type === "TOMLKeyValue");
    if (above) return insertBelow(text, above.range[1], [line]);
    if (tablePath.length) return appendLines(text, ["", `[${tomlKey(tablePath)}]`, line]);
    // A top-level key must come before the first table.
    return entries.length ? line + newlineOf(text) + text : appendLines(text, [line]);
  },

  remove(text, path) {
    const entries = entriesOf(text);
    const isBelow = (entry: Entry) =>
      entry.type === "TOMLTable" && isEqual(entry.resolvedKey.slice(0, path.length), path);
    const entry = find(entries, path) ?? entries.find(isBelow);
    if (!entry) return text;
    const [start, end] = entry.range;
    const blankAbove = entry.type === "TOMLTable" && /\n\r?\n$/.test(text.slice(0, start));
    return toml.remove(removeLines(text, blankAbove ? start - 1 : start, end), path);
  },
};

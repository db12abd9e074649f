import type { Item } from "../../prompt/item.ts";

/** A word with what is joined to it by hyphens, and a file name's extension. */
const WORD = /(?<![\w-])\w[\w-]{3,79}(?:\.[a-z][a-z\d]{0,4}\b)?/g;
/** What tells a name in code, or a hash, from a word of prose or a number. */
const TECHNICAL = /[a-z][A-Z]|[A-Za-z][_.\d]|[_\d][A-Za-z]/;
const FILE_NAME = /(?<![\w.@-])[\w.@-]{1,120}\.[a-z][a-z\d]{0,9}(?![\w(])|\b(?:Makefile|Dockerfile|justfile)\b/g;

/** The identifiers, file names and hashes in a text, each with how often it occurs, in order of appearance. */
export function namesIn(text: string): Map<string, number> {
  const names = new Map<string, number>();
  for (const [word] of text.matchAll(WORD)) if (TECHNICAL.test(word)) names.set(word, (names.get(word) ?? 0) + 1);
  return names;
}

/** Copied, since a match would keep the whole text alive. */
export const fileNamesIn = (text: string): string[] => structuredClone([...new Set(text.match(FILE_NAME))]);

/** With escaped line ends opened, so that no name is glued to one. */
export const withLinesOpened = (text: string): string => text.replace(/\\[nt]/g, "\n");

/** An item's text; for a call, its arguments. */
export function wordsOf({ role, text, call }: Item): string {
  if (role !== "call") return text;
  const input = typeof call?.input === "string" ? call.input : (JSON.stringify(call?.input) ?? "");
  return withLinesOpened(input);
}

export type Value = string | number | boolean | Value[] | { [key: string]: Value };

/** A number is a position in a list. */
export type KeyPath = readonly (string | number)[];

/** Edits one kind of settings file as text, so that everything around a key stays as the user wrote it. */
export interface Format {
  /** Throws an error that says what is wrong, and where. */
  parse(text: string): unknown;
  /** Missing parents are created. A position just past a list's end appends. */
  set(text: string, path: KeyPath, value: unknown): string;
  remove(text: string, path: KeyPath): string;
}

export const splice = (text: string, start: number, end: number, insert = ""): string =>
  text.slice(0, start) + insert + text.slice(end);

export const newlineOf = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");

export const lineStart = (text: string, offset: number): number => text.slice(0, offset).lastIndexOf("\n") + 1;

/** Where the line break after `offset` begins, or the end of the text. */
function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  if (end < 0) return text.length;
  return text[end - 1] === "\r" ? end - 1 : end;
}

/** Adds lines below the one that holds `offset`. */
export function insertBelow(text: string, offset: number, lines: string[]): string {
  const end = lineEnd(text, offset);
  const newline = newlineOf(text);
  return splice(text, end, end, newline + lines.join(newline));
}

/** A file with no final newline stays without one. */
export function appendLines(text: string, lines: string[]): string {
  return text ? insertBelow(text, text.length - 1, lines) : `${lines.join("\n")}\n`;
}

/** Removes the lines that a range touches: the inverse of `insertBelow`. */
export function removeLines(text: string, start: number, end: number): string {
  const from = lineStart(text, start);
  const to = lineEnd(text, end);
  if (from > 0) return splice(text, lineEnd(text, from - 1), to);
  return text.slice(to).replace(/^\r?\n/, "");
}

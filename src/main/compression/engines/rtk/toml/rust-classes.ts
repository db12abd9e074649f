import type { Scanner } from "./scanner.ts";

/** Sets of characters in Rust's `regex` syntax, respelled for a JavaScript pattern with the `v` flag. */

export const UNICODE_WORD = "[\\p{Alphabetic}\\p{M}\\p{Nd}\\p{Pc}\\p{Join_Control}]";
const MAX_NESTING = 250;
/** Each `~~` doubles the respelled class. */
const MAX_CLASS_CHARS = 100_000;

const NAMED_CLASSES = new Map(
  Object.entries({
    alnum: "0-9A-Za-z",
    alpha: "A-Za-z",
    ascii: "\\x00-\\x7f",
    blank: "\\t ",
    cntrl: "\\x00-\\x1f\\x7f",
    digit: "0-9",
    graph: "\\x21-\\x7e",
    lower: "a-z",
    print: "\\x20-\\x7e",
    punct: "\\x21-\\x2f\\x3a-\\x40\\x5b-\\x60\\x7b-\\x7e",
    space: "\\t-\\r ",
    upper: "A-Z",
    word: "0-9A-Za-z_",
    xdigit: "0-9A-Fa-f",
  }),
);
const NAMED_CLASS = new RegExp(`^\\[:(\\^?)(${[...NAMED_CLASSES.keys()].join("|")}):\\]`);
const UNICODE_SHORTHANDS: Record<string, string> = { d: "\\p{Nd}", s: "\\p{White_Space}", w: UNICODE_WORD };
const ASCII_SHORTHANDS: Record<string, string> = { d: "0-9", s: "\\t-\\r ", w: "0-9A-Za-z_" };
const CONTROLS: Record<string, string> = { a: "\x07", f: "\f", t: "\t", n: "\n", r: "\r", v: "\v" };
const HEX_ESCAPE = /^\\(?:[xuU]\{([\da-fA-F]+)\}|x([\da-fA-F]{2})|u([\da-fA-F]{4})|U([\da-fA-F]{8}))/;

export function checkNesting(depth: number): void {
  if (depth > MAX_NESTING) throw new SyntaxError(`it is nested more than ${MAX_NESTING} deep`);
}

export function skipSpacing(scanner: Scanner, flags: ReadonlySet<string>): void {
  while (flags.has("x") && scanner.take(/^(?:\s+|#[^\n]*)/));
}

/** One character, escape or bracketed class. */
export function readSet(scanner: Scanner, flags: ReadonlySet<string>, depth: number): string {
  if (scanner.take(/^\[/)) return readBrackets(scanner, flags, depth + 1);
  return readShorthand(scanner, flags) ?? spelled(readCodePoint(scanner));
}

const spelled = (code: number) => `\\u{${code.toString(16)}}`;

function readCodePoint(scanner: Scanner): number {
  const hex = scanner.take(HEX_ESCAPE);
  if (hex) {
    const code = Number.parseInt(hex.slice(1).join(""), 16);
    if (code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) throw new SyntaxError(`${hex[0]} is not a character`);
    return code;
  }
  const [, backslash, character = ""] = scanner.take(/^(\\?)(.?)/su) ?? [];
  if (!character) throw new SyntaxError(backslash ? "it ends in a lone backslash" : "a [ is not closed");
  if (backslash && /\d/.test(character)) throw new SyntaxError("back-references are not supported");
  if (backslash && !CONTROLS[character] && /[A-Za-z<>]|\P{ASCII}/u.test(character)) {
    throw new SyntaxError(`\\${character} is not a known escape`);
  }
  return ((backslash && CONTROLS[character]) || character).codePointAt(0) ?? 0;
}

function readShorthand(scanner: Scanner, flags: ReadonlySet<string>): string | undefined {
  const [, letter] = scanner.take(/^\\([dswDSW])/) ?? [];
  if (letter) {
    const lower = letter.toLowerCase();
    return `[${letter === lower ? "" : "^"}${(flags.has("u") ? UNICODE_SHORTHANDS : ASCII_SHORTHANDS)[lower]}]`;
  }
  const [, sign, long, short] = scanner.take(/^\\([pP])(?:\{([^}]*)\}|(\w))/) ?? [];
  const name = long ?? short;
  if (name === undefined) return undefined;
  return `[${(sign === "P") !== name.includes("!=") ? "^" : ""}${propertyOf(name)}]`;
}

/** Rust takes a property's name in any case and a script's without its key; JavaScript does neither. */
function propertyOf(name: string): string {
  const [value = "", key] = name.split(/!=|[=:]/).reverse();
  const words = value.trim().split(/[ _-]+/);
  const titled = words.map((word) => word.slice(0, 1).toUpperCase() + word.slice(1).toLowerCase());
  const scriptKey = /scx|extensions/i.test(key ?? "") ? "scx" : "sc";
  for (const spelling of [words.join("_"), titled.join("_"), value.toUpperCase()]) {
    const property = [`\\p{${spelling}}`, `\\p{${scriptKey}=${spelling}}`].find(isProperty);
    if (property) return property;
  }
  throw new SyntaxError(`${name} is not a known Unicode property`);
}

function isProperty(property: string): boolean {
  try {
    return Boolean(new RegExp(property, "u"));
  } catch {
    return false;
  }
}

function readBrackets(scanner: Scanner, flags: ReadonlySet<string>, depth: number): string {
  checkNesting(depth);
  skipSpacing(scanner, flags);
  const negation = scanner.take(/^\^/) ? "^" : "";
  skipSpacing(scanner, flags);
  // At the start, these are plain characters.
  const [leading = ""] = scanner.take(/^(?:-+|\])/) ?? [];
  let set = `[${leading && spelled(leading.charCodeAt(0))}${readUnion(scanner, flags, depth)}]`;
  while (!scanner.take(/^\]/)) {
    const [operator] = scanner.take(/^(?:&&|--|~~)/) ?? [];
    const other = `[${readUnion(scanner, flags, depth)}]`;
    set = operator === "~~" ? `[[${set}--${other}][${other}--${set}]]` : `[${set}${operator}${other}]`;
    if (set.length > MAX_CLASS_CHARS) throw new SyntaxError("a class of characters is too large");
  }
  return `[${negation}${set}]`;
}

function readUnion(scanner: Scanner, flags: ReadonlySet<string>, depth: number): string {
  let members = "";
  for (skipSpacing(scanner, flags); !scanner.peek(/^(?:\]|&&|--|~~)/); skipSpacing(scanner, flags)) {
    const [, negation, name] = scanner.take(NAMED_CLASS) ?? [];
    if (name) members += `[${negation}${NAMED_CLASSES.get(name)}]`;
    else if (scanner.take(/^\[/)) members += readBrackets(scanner, flags, depth + 1);
    else members += readShorthand(scanner, flags) ?? readRange(scanner, flags);
  }
  return members;
}

function readRange(scanner: Scanner, flags: ReadonlySet<string>): string {
  const first = readCodePoint(scanner);
  skipSpacing(scanner, flags);
  if (!scanner.take(/^-(?![\]-])/)) return spelled(first);
  skipSpacing(scanner, flags);
  const last = readCodePoint(scanner);
  if (last < first) throw new SyntaxError("a range of characters runs backwards");
  return `${spelled(first)}-${spelled(last)}`;
}

import { boundsOf, createSearch, type Match, type Piece, repeated, Scanner } from "./linear-regex-search.ts";

export interface LinearPattern {
  test(text: string): boolean;
  replaceAll(text: string, replacement: string): string;
}

const CHARACTER_CLASS = /^\[(?:\\.|[^\\\]])*\]/s;
const CHARACTER =
  /^(?:\\ud[89ab][\da-f]{2}\\ud[c-f][\da-f]{2}|\\u[\da-f]{4}|\\x[\da-f]{2}|\\c[a-z]|\\0[0-7]{0,2}|\\?.)/isu;
const QUANTIFIER = /^(?:([*+?])|\{(\d+(?:,\d*)?)\})(\?)?/;
const REFERENCE = /\$(?:[$&`']|\d\d?|<[^<>]*>)/g;

/** A JavaScript pattern that runs in linear time. Throws a SyntaxError with the cause if it cannot. */
export function compileJsPattern(source: string, flags: string): LinearPattern {
  // The engine's own parser finds mistakes, so the reader below sees valid patterns only.
  new RegExp(source, flags);
  const { pieces, groups } = readPattern(source, flags);
  const search = createSearch(pieces);

  function expand(reference: string, match: Match, text: string): string {
    const key = reference.slice(1);
    if (key === "$") return "$";
    if (key === "&") return match.group(0);
    if (key === "`") return text.slice(0, match.start);
    if (key === "'") return text.slice(match.end);
    if (key.startsWith("<")) {
      const index = groups.indexOf(key.slice(1, -1)) + 1;
      return groups.some(Boolean) ? (index ? match.group(index) : "") : reference;
    }
    const digits = Number(key) > groups.length ? key.slice(0, 1) : key;
    const isGroup = Number(digits) >= 1 && Number(digits) <= groups.length;
    return isGroup ? match.group(Number(digits)) + key.slice(digits.length) : reference;
  }

  return {
    test: search.test,
    replaceAll: (text, replacement) =>
      search.replace(text, (match) => replacement.replace(REFERENCE, (reference) => expand(reference, match, text))),
  };
}

/** `groups` has an entry for each capturing group: its name, if it has one. */
function readPattern(source: string, flags: string): { pieces: Piece[]; groups: (string | undefined)[] } {
  const scanner = new Scanner(source);
  const groups: (string | undefined)[] = [];
  const characterFlags = flags.replace(/[^is]/g, "");

  function sequence(): Piece[] {
    const terms: Piece[][] = [];
    while (!scanner.isDone && !scanner.take(/^\)/)) {
      const operand = term();
      const [, sign, counts, lazy] = scanner.take(QUANTIFIER) ?? [];
      const quantifier = sign ?? counts;
      terms.push(quantifier ? repeated(operand, ...boundsOf(quantifier), Boolean(lazy)) : operand);
    }
    return terms.flat();
  }

  function term(): Piece[] {
    if (scanner.peek(/^\(\?[=!]/)) throw new SyntaxError("look-ahead cannot be matched in linear time");
    if (scanner.peek(/^\\(?:[1-9]|k<)/)) throw new SyntaxError("a back-reference cannot be matched in linear time");
    const [opening] = scanner.take(/^\(\?(?::|<[=!])/) ?? [];
    if (opening) return [opening, ...sequence(), ")"];
    if (scanner.peek(/^\(\?[^<]/)) throw new SyntaxError("flags inside a pattern are not supported");
    const capture = scanner.take(/^\((?:\?<([^>]+)>)?/);
    if (capture) {
      groups.push(capture[1]);
      return ["(", ...sequence(), ")"];
    }
    const [anchor] = scanner.take(/^[$^]/) ?? [];
    if (anchor) return [flags.includes("m") ? `(?m:${anchor})` : anchor];
    const [same] = scanner.take(/^(?:\||\\[bB])/) ?? [];
    if (same) return [same];
    const [character] = scanner.take(CHARACTER_CLASS) ?? scanner.take(CHARACTER) ?? [];
    return [new RegExp(`^${character}`, characterFlags)];
  }

  return { pieces: sequence(), groups };
}

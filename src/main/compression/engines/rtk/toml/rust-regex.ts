import { createSearch, type Piece, repeated } from "./re2-search.ts";
import { checkNesting, readSet, skipSpacing, UNICODE_WORD } from "./rust-classes.ts";
import { Scanner } from "./scanner.ts";

const WORD_CHARACTER = new RegExp(UNICODE_WORD, "v");
const QUANTIFIER = /^(?:([*+?])|\{\s*(\d+\s*(?:,\s*(?:\d+\s*)?)?)\})(\?)?/;
const BOUNDARY = /^\\(b\{(?:start|end)(?:-half)?\}|[bB<>])/;
const REFERENCE = /\$(?:\$|\{([^{}]*)\}|(\w+))/g;

const WORD_START = "\\b(?<!\\w)";
const WORD_END = "\\b(?<=\\w)";
const BOUNDARIES: Record<string, string> = {
  b: "\\b",
  B: "\\B",
  "<": WORD_START,
  ">": WORD_END,
  "b{start}": WORD_START,
  "b{end}": WORD_END,
  "b{start-half}": "(?<!\\w)",
  "b{end-half}": `(?:${WORD_END}|\\B(?<!\\w))`,
};

export type RustPattern = ReturnType<typeof compileRustPattern>;

/**
 * A pattern in the dialect of Rust's `regex` crate, which RTK uses. Throws a SyntaxError with the cause. It runs on RE2,
 * since RTK's filters count on linear time: JavaScript's engine takes a minute over `\s+done$` on one long line.
 */
export function compileRustPattern(source: string) {
  const { pieces, groups, hasUnicodeBoundary } = readPattern(source);
  const searchIn = createSearch(pieces, hasUnicodeBoundary ? WORD_CHARACTER : undefined);

  function test(text: string): boolean {
    const { program, view } = searchIn(text);
    return program.test(view);
  }

  function replaceAll(text: string, replacement: string): string {
    const { program, view } = searchIn(text);
    if (!program.test(view)) return text;
    const matcher = program.matcher(view);
    function expand(reference: string, braced?: string, key = braced ?? ""): string {
      if (reference === "$$") return "$";
      const index = /^\d+$/.test(key) ? Number(key) : groups.indexOf(key);
      const isSet = index >= 0 && index < groups.length && matcher.start(index) >= 0;
      return isSet ? text.slice(matcher.start(index), matcher.end(index)) : "";
    }
    let result = "";
    let copied: number | undefined;
    while (matcher.find()) {
      // Unlike JavaScript, Rust takes no empty match right after another match.
      if (matcher.end() === copied) continue;
      result += text.slice(copied, matcher.start()) + replacement.replace(REFERENCE, expand);
      copied = matcher.end();
    }
    return result + text.slice(copied);
  }
  return { test, replaceAll };
}

function readPattern(source: string) {
  const scanner = new Scanner(source);
  /** By number, the name of each group that has one. The whole match is group 0. */
  const groups: (string | undefined)[] = [undefined];
  let hasUnicodeBoundary = false;

  /** Flags set in the middle of a group last to its end, so each group has its own `flags`. */
  function sequence(flags: Set<string>, depth: number): Piece[] {
    checkNesting(depth);
    const terms: Piece[][] = [];
    for (skipSpacing(scanner, flags); scanner.peek(/^[^)]/); skipSpacing(scanner, flags)) {
      const [, switches] = scanner.take(/^\(\?([a-zA-Z-]+)\)/) ?? [];
      if (switches) applySwitches(flags, switches);
      else if (scanner.take(/^\|/)) terms.push(["|"]);
      else terms.push(withRepeats(term(flags, depth), flags, depth));
    }
    return terms.flat();
  }

  function withRepeats(operand: Piece[], flags: Set<string>, depth: number): Piece[] {
    checkNesting(depth);
    skipSpacing(scanner, flags);
    const [, sign, counts, lazy] = scanner.take(QUANTIFIER) ?? [];
    const quantifier = sign ?? counts;
    if (!quantifier) return operand;
    return withRepeats(repeated(operand, ...boundsOf(quantifier), Boolean(lazy) !== flags.has("U")), flags, depth + 1);
  }

  function term(flags: Set<string>, depth: number): Piece[] {
    if (scanner.take(/^\(/)) return group(new Set(flags), depth + 1);
    const [stray] = scanner.take(/^[*+?{]/) ?? [];
    if (stray) throw new SyntaxError(`${stray} does not repeat anything; write \\${stray} for the character`);
    const [anchor] = scanner.take(/^(?:[$^]|\\[Az])/) ?? [];
    if (anchor) return [flags.has("m") ? `(?m:${anchor})` : anchor];
    const boundary = BOUNDARIES[scanner.take(BOUNDARY)?.[1] ?? ""];
    if (boundary) {
      hasUnicodeBoundary ||= flags.has("u");
      return [boundary];
    }
    if (scanner.take(/^\./)) return [flags.has("s") ? /./s : /[^\n]/];
    return [new RegExp(readSet(scanner, flags, depth), flags.has("i") ? "iv" : "v")];
  }

  function group(flags: Set<string>, depth: number): Piece[] {
    if (scanner.peek(/^\?<?[=!]/)) throw new SyntaxError("look-ahead and look-behind are not supported");
    const [, switches] = scanner.take(/^\?([a-zA-Z-]*):/) ?? [];
    if (switches === undefined) {
      const [, name] = scanner.take(/^\?P?<([\p{L}_][\p{L}\p{N}_.[\]]*)>/u) ?? [];
      if (scanner.peek(/^\?/)) throw new SyntaxError("a group starts with (? but has no valid flags or name");
      if (name && groups.includes(name)) throw new SyntaxError(`two groups are named ${name}`);
      groups.push(name);
    } else {
      applySwitches(flags, switches);
    }
    const inner = sequence(flags, depth);
    if (!scanner.take(/^\)/)) throw new SyntaxError("a ( is not closed");
    return [switches === undefined ? "(" : "(?:", ...inner, ")"];
  }

  const pieces = sequence(new Set("u"), 0);
  if (scanner.peek(/^\)/)) throw new SyntaxError("a ) closes no group");
  return { pieces, groups, hasUnicodeBoundary };
}

/** The least and most repeats of `*`, `+`, `?` or the inside of `{}`. */
function boundsOf(quantifier: string): [min: number, max: number] {
  if (quantifier === "?") return [0, 1];
  if (quantifier === "*" || quantifier === "+") return [quantifier === "+" ? 1 : 0, Infinity];
  const [min = "", max = min] = quantifier.split(",");
  return [Number(min), max.trim() ? Number(max) : Infinity];
}

function applySwitches(flags: Set<string>, switches: string): void {
  const [valid, on = "", off = ""] = /^([imsxUu]*)(?:-([imsxUu]+))?$/.exec(switches) ?? [];
  if (valid === undefined) throw new SyntaxError(`the flags (?${switches}) are not supported`);
  for (const flag of on) flags.add(flag);
  for (const flag of off) flags.delete(flag);
}

import { RE2JS } from "re2js";

/**
 * A pattern in pieces. A string is RE2 syntax for structure: groups, repeats, anchors. A RegExp stands for one
 * character, so it cannot backtrack, and it brings the classes and case folding that RE2 spells differently or lacks.
 */
export type Piece = string | RegExp;

const ASCII = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
const NOT_ASCII = /\P{ASCII}/u;
const RE2_MAX_REPEAT = 1000;
const MAX_REPEAT = 10_000;

/**
 * Gives the program for a text, and the view of the text that it must search, whose offsets are the text's own.
 * `wordCharacter` is given when word boundaries must know letters beyond ASCII, which RE2's do not.
 */
export function createSearch(pieces: readonly Piece[], wordCharacter?: RegExp) {
  const plain = compile(pieces, new Map(ASCII.map((character) => [character, character])));
  let alphabet: Alphabet | undefined;
  return (text: string): { program: RE2JS; view: string } => {
    if (!NOT_ASCII.test(text)) return { program: plain, view: text };
    alphabet ??= new Alphabet(pieces, wordCharacter);
    const view = alphabet.spell(text);
    return { program: alphabet.program, view };
  };
}

/** `samples` has each symbol that the text can hold, with a character that it stands for. */
function compile(pieces: readonly Piece[], samples: ReadonlyMap<string, string>): RE2JS {
  const classOf = (set: RegExp) => {
    let members = "";
    for (const [symbol, sample] of samples) {
      if (set.test(sample)) members += `\\x{${symbol.codePointAt(0)?.toString(16)}}`;
    }
    return members ? `[${members}]` : "[^\\x00-\\x{10ffff}]";
  };
  const source = pieces.map((piece) => (typeof piece === "string" ? piece : classOf(piece))).join("");
  try {
    return RE2JS.compile(source, RE2JS.LOOKBEHINDS);
  } catch (error) {
    // The message goes on to quote the translated pattern, which the user never wrote.
    throw new SyntaxError((error as Error).message.replace(/^error parsing regexp: |: `.*/gs, ""));
  }
}

/** Spells text beyond ASCII with one symbol, of the same length, for all characters that the pattern treats alike. */
class Alphabet {
  readonly #pieces: readonly Piece[];
  readonly #sets: RegExp[];
  readonly #wordCharacter?: RegExp;
  readonly #respelled: RegExp;
  readonly #spareWordSymbols: string[];
  readonly #samples: Map<string, string>;
  readonly #byCharacter = new Map<string, string>();
  readonly #byTreatment = new Map<string, string>();
  #program?: RE2JS;

  constructor(pieces: readonly Piece[], wordCharacter?: RegExp) {
    this.#pieces = pieces;
    this.#sets = pieces.filter((piece) => typeof piece !== "string");
    this.#wordCharacter = wordCharacter;
    this.#respelled = wordCharacter ? /\P{ASCII}|\w/gu : /\P{ASCII}/gu;
    this.#spareWordSymbols = wordCharacter ? ASCII.filter((character) => /\w/.test(character)) : [];
    const kept = ASCII.filter((character) => !this.#spareWordSymbols.includes(character));
    this.#samples = new Map(kept.map((character) => [character, character]));
  }

  /** Matches whatever has been spelled so far. */
  get program(): RE2JS {
    this.#program ??= compile(this.#pieces, this.#samples);
    return this.#program;
  }

  spell(text: string): string {
    return text.replace(this.#respelled, (character) => this.#byCharacter.get(character) ?? this.#learn(character));
  }

  #learn(character: string): string {
    const isWord = character.length === 1 && this.#wordCharacter?.test(character);
    const treatment = `${isWord} ${character.length} ${this.#sets.map((set) => Number(set.test(character))).join("")}`;
    let symbol = this.#byTreatment.get(treatment);
    if (!symbol) {
      symbol = isWord ? this.#spareWordSymbols.pop() : character;
      if (!symbol) throw new RangeError("a pattern with word boundaries tells too many letters apart");
      this.#byTreatment.set(treatment, symbol);
      this.#samples.set(symbol, character);
      this.#program = undefined;
    }
    this.#byCharacter.set(character, symbol);
    return symbol;
  }
}

/** `operand{min,max}`. RE2 counts to 1,000 only, so a longer run of one character is written as several. */
export function repeated(operand: Piece[], min: number, max: number, isLazy: boolean): Piece[] {
  if (max < min) throw new SyntaxError("a repeat's minimum is above its maximum");
  const highest = max === Infinity ? min : max;
  if (highest <= RE2_MAX_REPEAT) {
    return ["(?:", ...operand, `){${min},${max === Infinity ? "" : max}}${isLazy ? "?" : ""}`];
  }
  if (operand.length > 1 || highest > MAX_REPEAT) {
    throw new SyntaxError(`a repeat count is above ${operand.length > 1 ? RE2_MAX_REPEAT : MAX_REPEAT}`);
  }
  const firstMin = Math.min(min, RE2_MAX_REPEAT);
  return [
    ...repeated(operand, firstMin, RE2_MAX_REPEAT, isLazy),
    ...repeated(operand, min - firstMin, max - RE2_MAX_REPEAT, isLazy),
  ];
}

import { isCommonWord } from "../../language.ts";

const TAIL_CHARS = 32;
const SENTENCE_START = /(?:^|\n|[.!?:] +|[。！？：])[¿¡]?$/;
const FIRST_WORD = /(?<=^¿?)\p{Ll}[\p{L}'’]*(?![\p{L}-])/u;
const OPENERS = new Set(
  (
    "a an we i no never always is do let also now then so in on all some my our add fix write update explain check create show " +
    "help take look review refactor implement rename move change tell give run use remove keep read try ensure find investigate la le il o"
  ).split(" "),
);

/** Any other word may be a name, such as `npm` or `config`, that a capital would turn into another. */
const takesCapital = (word: string) => OPENERS.has(word) || isCommonWord(word) || /[^a-z'’]/i.test(word);

/** Builds a text from what a rule keeps and replaces, and repairs spaces, commas and capitals at each cut alone. */
export class Mender {
  readonly #settled: string[] = [];
  /** The last few characters, kept apart so that a repair never costs the length of the text. */
  #tail = "";
  #atCut = false;
  #owesCapital = false;

  keep(text: string): void {
    this.#write(text, takesCapital);
  }

  /** `quotes` says that the replacement opens with the writer's own words rather than the rule's. */
  replace(match: string, replacement: string, quotes: boolean): void {
    const startsSentence = SENTENCE_START.test(this.#tail);
    this.#owesCapital ||= startsSentence && /^[¿¡]?\p{Lu}/u.test(match);
    this.#atCut = true;
    // "It works, thanks!" keeps the end of its sentence.
    const ending = startsSentence ? "" : (/[.!?]$/.exec(match)?.[0] ?? "");
    this.#write(replacement || ending, (word) => !quotes || takesCapital(word));
  }

  finish(): string {
    if (this.#atCut) this.#tail = this.#tail.replace(/,?\s*$/, "");
    return this.#settled.join("") + this.#tail;
  }

  #write(text: string, mayCapitalise: (word: string) => boolean): void {
    let next = this.#atCut ? this.#joined(text) : text;
    if (!next) return;
    const word = this.#owesCapital ? FIRST_WORD.exec(next)?.[0] : undefined;
    if (word && mayCapitalise(word)) next = next.replace(/\p{L}/u, (letter) => letter.toUpperCase());
    this.#atCut = this.#owesCapital = false;
    const all = this.#tail + next;
    this.#settled.push(all.slice(0, -TAIL_CHARS));
    this.#tail = all.slice(-TAIL_CHARS);
  }

  #joined(text: string): string {
    let next = SENTENCE_START.test(this.#tail) ? text.replace(/^,(?= )/, "") : text;
    if (/(?:^|[\s¿¡])$/.test(this.#tail)) next = next.replace(/^ +/, "");
    if (/^\r?\n/.test(next)) {
      // A line that is gone takes its line break along, and a paragraph the blank lines after it.
      if (/(?:^|\n\r?\n)$/.test(this.#tail)) return next.replace(/^[\r\n]+/, "");
      if (this.#tail.endsWith("\n")) return next.replace(/^\r?\n/, "");
    }
    if (/^(?:\r?\n|[,.!?]+(?!\S))/.test(next)) this.#tail = this.#tail.replace(/,? *$/, "");
    return next;
  }
}

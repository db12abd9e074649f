import {
  ABOUT_WORDING,
  ADDRESSES_ANOTHER,
  EDITS,
  INTRODUCES_WORDING,
  OPENS_WORDING,
  POINTS_AHEAD,
  POINTS_BACK,
  QUANTIFIERS,
} from "./cues.ts";
import { type Range, rangesOf } from "./mask.ts";
import { ANNOUNCING_COLON } from "./prose.ts";

const SENTENCE_CHARS = 200;

/** Any of these patterns as whole words. Chinese and Japanese have no spaces to go by. */
function anyOf(patterns: readonly string[]): string {
  const isUnspaced = (pattern: string) => /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(pattern);
  const spaced = patterns.filter((pattern) => !isUnspaced(pattern)).join("|");
  const words = `(?<![\\p{sc=Latin}\\p{sc=Cyrillic}-])(?:${spaced.replaceAll("*", "\\p{L}{0,20}")})(?![\\p{sc=Latin}\\p{sc=Cyrillic}])`;
  return [words, ...patterns.filter(isUnspaced)].join("|");
}

const ABOUT = new RegExp(anyOf(ABOUT_WORDING), "iu");
const INTRODUCTION = new RegExp(anyOf(INTRODUCES_WORDING), "iu");
const POINTER = new RegExp(anyOf(POINTS_BACK), "iu");
const CAPITAL_IN_SENTENCE = new RegExp(`(?<=\\p{Ll},? )(?:${anyOf(OPENS_WORDING)})`, "u");
const NEW_ADDRESSEE = new RegExp(
  `(?<=(?:[.!?]\\s|[。！？]|\\p{L}\\r?\\n|, (?=please \\w))\\s{0,4}¡?)(?:${anyOf(ADDRESSES_ANOTHER)})`,
  "iu",
);
const ANNOUNCED_LINE = new RegExp(`(?:${anyOf(POINTS_AHEAD)}).{0,60}[\\r\\n]{1,6}[¡¿\\p{L}]`, "iu");
const WORDING_STARTS = [INTRODUCTION, ANNOUNCING_COLON, ANNOUNCED_LINE, CAPITAL_IN_SENTENCE, NEW_ADDRESSEE];
const EDITED = new RegExp(`(?:${anyOf(EDITS)})(?: (?:${QUANTIFIERS}))? \\p{L}+`, "giu");

function sentenceAround(text: string, at: number): string {
  const before = text.slice(Math.max(at - SENTENCE_CHARS, 0), at).split(/[.!?\n]/);
  return `${before.at(-1)}${text.slice(at, at + SENTENCE_CHARS).split(/[.!?\n]/)[0]}`;
}

/**
 * What may be wording to use, find or translate. Without quotation marks nothing shows where that ends, so it runs to
 * the end of the message. The words that announce it are hidden with it, so that no rule can cut them.
 */
export function wordingRanges(prose: string): Range[] {
  const introduced = prose.search(INTRODUCTION);
  if (ABOUT.test(prose) || (introduced >= 0 && POINTER.test(sentenceAround(prose, introduced)))) {
    return [{ start: 0, end: prose.length }];
  }
  const starts = WORDING_STARTS.map((cue) => prose.search(cue));
  const rest = starts.filter((start) => start >= 0).map((start) => ({ start, end: prose.length }));
  return [...rest, ...rangesOf(prose, EDITED)];
}

/** Whether a message ends by asking for wording, so that the answer may be nothing else. */
export function asksForWording(text: string): boolean {
  const closing = sentenceAround(text, text.trimEnd().length - 1);
  return /[?？:：]\s*$/.test(text.slice(-SENTENCE_CHARS)) && (ABOUT.test(closing) || INTRODUCTION.test(closing));
}

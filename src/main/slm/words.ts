import { NEGATION } from "../compression/engines/caveman/apply-rule.ts";
import { protectedSpans } from "../compression/protected.ts";

export interface Word {
  start: number;
  /** With the punctuation that touches it. */
  text: string;
  /** It stays whatever the model thinks of it. */
  pinned: boolean;
}

/** The model is not shown a longer protected item, such as a block of code: reading it would only cost time. */
const MAX_SHOWN_CHARS = 80;
const KEEP_SCORE = 0.5;
const RUN = /\S{1,200}/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const CLAUSE = /(?:[^.,;:!?\n。，、；：！？]|[.,:](?=\S)){1,2000}/gu;
const PLAIN_WORD = /^\p{L}[\p{L}\p{M}'’-]*[.,;:!?]?$/u;
const STOP = /[.;:!?]$/;
const [FREE, PINNED, HIDDEN] = [0, 1, 2];

const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

/** The words that the model reads, in order. */
export function wordsOf(text: string): Word[] {
  const marks = marksOf(text);
  const words: Word[] = [];
  for (const { 0: run, index } of text.matchAll(RUN)) {
    for (const part of UNSPACED.test(run) ? segmenter.segment(run) : [{ segment: run, index: 0 }]) {
      const start = index + part.index;
      const own = marks.subarray(start, start + part.segment.length);
      if (own.includes(HIDDEN)) continue;
      words.push({ start, text: part.segment, pinned: own.includes(PINNED) || !PLAIN_WORD.test(part.segment) });
    }
  }
  return words;
}

function marksOf(text: string): Uint8Array {
  const marks = new Uint8Array(text.length).fill(FREE);
  // A "not" that survived alone would deny whichever word came to follow it, so its whole clause stays.
  for (const { 0: clause, index } of text.matchAll(CLAUSE)) {
    if (clause.search(NEGATION) >= 0) marks.fill(PINNED, index, index + clause.length);
  }
  for (const { start, end } of protectedSpans(text)) {
    marks.fill(end - start > MAX_SHOWN_CHARS ? HIDDEN : PINNED, start, end);
  }
  return marks;
}

/** Keeps the best-scored share `rate` of the words that are not pinned, and any other that the model would keep. */
export function keepBest(text: string, words: readonly Word[], scores: readonly number[], rate: number): string {
  const free = words.flatMap((word, at) => (word.pinned ? [] : [{ ...word, score: scores[at] ?? 1 }]));
  const dropped = free
    .sort((a, b) => b.score - a.score)
    .slice(Math.ceil(free.length * rate))
    .filter(({ score }) => score < KEEP_SCORE);
  return without(
    text,
    dropped.sort((a, b) => a.start - b.start),
  );
}

/** Line breaks, indentation and the stop that ends a sentence stay where they were. */
function without(text: string, dropped: readonly Word[]): string {
  const kept: string[] = [];
  let from = 0;
  for (const word of dropped) {
    for (const char of text.slice(from, word.start)) kept.push(char);
    from = word.start + word.text.length;
    const stop = STOP.exec(word.text)?.[0];
    const followsWord = kept.at(-1) === " " && kept.at(-2)?.trim();
    if (followsWord && (stop || text[from] !== " ")) {
      kept.pop();
      if (stop && kept.at(-1) === ",") kept.pop();
      if (stop && !STOP.test(kept.at(-1) ?? "")) kept.push(stop);
    } else if (text[from] === " " && !kept.at(-1)?.trim()) from++;
  }
  return kept.join("") + text.slice(from);
}

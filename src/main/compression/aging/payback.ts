import { CHARS_PER_TOKEN, charsOf } from "../estimate.ts";
import type { SentSegment } from "../segment.ts";
import type { Due } from "./lifetimes.ts";

/** A provider's cache, with prices as multiples of its input price. */
export interface CacheTerms {
  read: number;
  write: number;
  /** A changed prompt is still read from the cache up to the change. With markers, only whole past prompts are. */
  readsUpToChange: boolean;
}

/** Checkpoints are rare and large: a smaller one is not worth what else a rewrite disturbs, such as thinking. */
const MIN_SAVED_CHARS = 2000 * CHARS_PER_TOKEN;
const MIN_SAVED_SHARE = 0.1;

export const sentChars = (entry: SentSegment): number => entry.form?.text.length ?? charsOf(entry.segment);

/**
 * The part of `due` that is worth a rewrite now: carrying it has already cost what writing the prompt to the cache
 * again will. No one knows how long a conversation will last, and this rule never pays over twice the best choice.
 * `cached` is how many segments the provider holds.
 */
export function worthAging(
  sent: readonly SentSegment[],
  cached: number,
  due: readonly Due[],
  terms: CacheTerms,
): Due[] {
  const charsFrom = new Float64Array(sent.length + 1);
  for (let index = sent.length - 1; index >= 0; index--) {
    const entry = sent[index];
    const counts = entry && index < cached && !entry.segment.systemPrompt;
    charsFrom[index] = (charsFrom[index + 1] ?? 0) + (counts ? sentChars(entry) : 0);
  }
  const total = charsFrom[0] ?? 0;
  let saved = 0;
  let carried = 0;
  let best = { from: due.length, surplus: 0 };
  for (let from = due.length - 1; from >= 0; from--) {
    const { index, chars, overdue } = due[from] ?? { index: 0, chars: 0, overdue: 0 };
    saved += chars;
    carried += chars * overdue * terms.read;
    const rewritten = (terms.readsUpToChange ? (charsFrom[index] ?? 0) : total) - saved;
    const surplus = carried - rewritten * (terms.write - terms.read);
    const isLarge = saved >= MIN_SAVED_CHARS && saved >= total * MIN_SAVED_SHARE;
    if (isLarge && surplus >= best.surplus) best = { from, surplus };
  }
  return due.slice(best.from);
}

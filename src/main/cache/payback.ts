import type { Due } from "../compression/aging/lifetimes.ts";
import { CHARS_PER_TOKEN, sentChars } from "../prompt/estimate.ts";
import type { SentItem } from "../prompt/item.ts";
import type { CacheTerms } from "./terms.ts";

/** Checkpoints are rare and large: a smaller one is not worth what else a rewrite disturbs, such as thinking. */
const MIN_SAVED_CHARS = 2000 * CHARS_PER_TOKEN;
const MIN_SAVED_SHARE = 0.1;

/**
 * The part of `due` that is worth a rewrite now: carrying it has already cost what writing the prompt to the cache
 * again will. No one knows how long a conversation will last, and this rule never pays over twice the best choice.
 * `cached` is how many items the provider holds.
 */
export function worthAging(sent: readonly SentItem[], cached: number, due: readonly Due[], terms: CacheTerms): Due[] {
  const charsFrom = new Float64Array(sent.length + 1);
  for (let index = sent.length - 1; index >= 0; index--) {
    const entry = sent[index];
    const counts = entry && index < cached;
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
    const rewritten = (terms.marked ? total : (charsFrom[index] ?? 0)) - saved;
    const surplus = carried - rewritten * (terms.write - terms.read);
    const isLarge = saved >= MIN_SAVED_CHARS && saved >= total * MIN_SAVED_SHARE;
    if (isLarge && surplus >= best.surplus) best = { from, surplus };
  }
  return due.slice(best.from);
}

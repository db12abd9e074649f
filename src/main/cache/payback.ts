import { maxBy } from "es-toolkit";
import { CHARS_PER_TOKEN } from "../prompt/estimate.ts";
import type { CacheTerms } from "./terms.ts";

/** A rewrite of history, in characters of prompt. */
export interface Rewrite {
  /** What the provider would have read from its cache, and must now be sent anew. */
  resent: number;
  /** What leaves the prompt, thinking included. */
  removed: number;
  /** The part of that which the agent may want again. */
  summarised: number;
  /** That part, times the calls for which it has been carried since its last use. */
  carried: number;
  /** What the history then has. */
  size: number;
}

export interface Occasion {
  /** What Pith has saved in this conversation. */
  balance: number;
  inTask: boolean;
}

/** Checkpoints are rare and large: these are the least that one removes, where it costs no cache and where it does. */
const MIN_REMOVED = { chars: 2000 * CHARS_PER_TOKEN, freeShare: 0.05, paidShare: 0.25 };
/** The share of summarised text that the agent fetches again, and the size of one such fetch. */
const REFETCH = { share: 0.03, chars: 10_000 };
/** No one knows how long a conversation will last. This is about a third of a usual one. */
const CALLS_TO_COME = 30;
/** It may end at any call, so with what has been saved so far a rewrite must be paid for within this many. */
const CALLS_AT_RISK = { atTaskEnd: 10, inTask: 5 };
/** Within a task a better moment may come soon, so carrying the text must first have cost this share of the rewrite. */
const CARRIED_SHARE = 0.8;

const removes = ({ removed, size }: Rewrite, share: number) =>
  removed >= Math.max(MIN_REMOVED.chars, (removed + size) * share);

export const isWorthFreeRewrite = (rewrite: Rewrite): boolean => removes(rewrite, MIN_REMOVED.freeShare);

/** What a rewrite costs, at the input price: the lost cache, and for each refetch a call and its text. */
export function costOf({ resent, summarised, size }: Rewrite, { read, write }: CacheTerms): number {
  const refetched = summarised * REFETCH.share;
  return resent * (write - read) + refetched * write + (refetched / REFETCH.chars) * size * read;
}

/** Of the ways to rewrite a prompt that the provider has cached, the one that pays best, if any does. */
export function bestRewrite<Option extends Rewrite>(
  options: readonly Option[],
  terms: CacheTerms,
  { balance, inTask }: Occasion,
): Option | undefined {
  const gainOf = (option: Rewrite, calls: number) => option.removed * terms.read * calls - costOf(option, terms);
  const pays = (option: Rewrite) =>
    removes(option, MIN_REMOVED.paidShare) &&
    gainOf(option, CALLS_TO_COME) > 0 &&
    gainOf(option, CALLS_AT_RISK[inTask ? "inTask" : "atTaskEnd"]) + balance > 0 &&
    (!inTask || option.carried * terms.read >= costOf(option, terms) * CARRIED_SHARE);
  return maxBy(options.filter(pays), (option) => gainOf(option, CALLS_TO_COME));
}

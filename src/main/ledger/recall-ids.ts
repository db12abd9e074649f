import { derived } from "./seal.ts";
import type { Thread } from "./threads.ts";

/** 72 bits: no one can guess it without the conversation's text, and it costs a marker only a few tokens. */
export const recallIdOf = (link: string): string => derived("recall", link).slice(0, 12);

/** The text behind a marker, from the conversations as they were last received. */
export function originalOf(id: string, threads: Iterable<Thread>): string | undefined {
  for (const { history, links, outcome } of threads) {
    const index = links.findIndex((link, at) => outcome?.sent.history[at]?.form?.omits && recallIdOf(link) === id);
    if (index >= 0) return history[index]?.text;
  }
  return undefined;
}

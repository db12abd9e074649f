import type { Passage } from "./reading/passage.ts";
import type { StepContext } from "./step.ts";

/** Pith's own words inside a prompt. */
export const marker = (text: string): string => `[pith: ${text}]`;

/**
 * Stands in place of what was left out; `what` gives its size, as in "120 passing tests". Only reads and searches
 * are offered for repeating, since any other command may have effects.
 */
export function omissionMarker(what: string, passage: Passage, { recall }: Pick<StepContext, "recall">): string {
  const leftOut = `${what} left out of this view`;
  if (recall) return marker(`${leftOut}; ${recall.tool} id=${recall.id} has all`);
  return marker(passage.repeatable ? `${leftOut}; repeat the call to see all` : leftOut);
}

import { diffLines, diffWordsWithSpace } from "diff";

const MAX_WORD_DIFF_CHARS = 10_000;
const MAX_LINE_DIFF_CHARS = 1_000_000;
// This runs beside the streams being relayed.
const LIMITS = { timeout: 50 };

type Piece = { type: "same" | "removed" | "added"; text: string };

function changesOf(before: string, after: string) {
  if (before.length <= MAX_WORD_DIFF_CHARS) return diffWordsWithSpace(before, after, LIMITS);
  return before.length <= MAX_LINE_DIFF_CHARS ? diffLines(before, after, LIMITS) : undefined;
}

/** By word, by line or as a whole, whichever is quick enough. */
export function diffOf(before: string, after: string): Piece[] {
  if (before === after) return [{ type: "same", text: before }];
  const whole: Piece[] = [
    { type: "removed", text: before },
    { type: "added", text: after },
  ];
  const pieces = changesOf(before, after)?.map(
    ({ added, removed, value }): Piece => ({ type: added ? "added" : removed ? "removed" : "same", text: value }),
  );
  return pieces ?? whole;
}

import { type Change, diffLines, diffWordsWithSpace } from "diff";

/** Diffing is quadratic in the number of changes; past these, a part is marked as changed whole. */
const MAX_LINE_EDITS = 2000;
const MAX_WORD_EDITS = 600;

export interface Hunk {
  same: boolean;
  before: string;
  after: string;
}

const wholly = (before: string, after: string): Change[] => [
  { value: before, removed: true, added: false, count: 1 },
  { value: after, removed: false, added: true, count: 1 },
];

/** Runs of lines, unchanged and changed in turn. */
export function hunksOf(before: string, after: string): Hunk[] {
  const hunks: Hunk[] = [];
  const changes = diffLines(before, after, { maxEditLength: MAX_LINE_EDITS }) ?? wholly(before, after);
  for (const { value, added, removed } of changes) {
    const same = !added && !removed;
    const last = hunks.at(-1);
    const hunk = last?.same === same ? last : { same, before: "", after: "" };
    if (hunk !== last) hunks.push(hunk);
    if (!added) hunk.before += value;
    if (!removed) hunk.after += value;
  }
  return hunks;
}

/** The words that differ, unless the sides share so little that marking them would be noise. */
export function wordChanges({ before, after }: Hunk): Change[] | undefined {
  if (!before || !after) return undefined;
  const changes = diffWordsWithSpace(before, after, { maxEditLength: MAX_WORD_EDITS });
  const added = changes?.reduce((sum, change) => sum + (change.added ? change.value.length : 0), 0) ?? 0;
  return added < after.length / 2 ? changes : undefined;
}

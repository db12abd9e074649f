export interface Range {
  start: number;
  end: number;
}

/** Private-use characters stand for masked text. Neighbours differ, so a rule that reorders them is noticed. */
export const PLACEHOLDER = /[\uE000-\uEFFF]/g;
const FIRST_PLACEHOLDER = 0xe000;
const PLACEHOLDERS = 0x1000;

export interface Masked {
  text: string;
  /** Puts the hidden text back into a rewriting that kept each placeholder, in order. */
  restore(rewritten: string): string;
}

export const rangesOf = (text: string, pattern: RegExp): Range[] =>
  Array.from(text.matchAll(pattern), (match) => ({ start: match.index, end: match.index + match[0].length }));

/** Hides each range, in any order and overlapping or not, behind one character. */
export function mask(text: string, ranges: readonly Range[]): Masked {
  const merged: Range[] = [];
  for (const { start, end } of [...ranges, ...rangesOf(text, PLACEHOLDER)].sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else if (end > start) merged.push({ start, end });
  }
  const visible = merged.map(
    ({ start }, index) =>
      text.slice(merged[index - 1]?.end ?? 0, start) + String.fromCharCode(FIRST_PLACEHOLDER + (index % PLACEHOLDERS)),
  );
  return {
    text: visible.join("") + text.slice(merged.at(-1)?.end ?? 0),
    restore(rewritten) {
      const hidden = merged.map(({ start, end }) => text.slice(start, end)).values();
      return rewritten.replace(PLACEHOLDER, () => hidden.next().value ?? "");
    },
  };
}

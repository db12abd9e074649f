import { sumBy } from "es-toolkit";
import type { Figures } from "../../shared/api/records.ts";
import { MEASURES, type Sums } from "../store/request-sums.ts";

export const ratio = (part: number, whole: number): number | null => (whole ? part / whole : null);

/** A measure that the rows lack comes out as 0. */
export function summed(rows: readonly Partial<Sums>[]): Sums {
  const sums = {} as Sums;
  for (const measure of MEASURES) sums[measure] = sumBy(rows, (row) => row[measure] ?? 0);
  return sums;
}

/** The measures behind `figuresIn`. */
export const FIGURES = [
  "requests",
  "tokensSaved",
  "savedUsd",
  "priced",
  "unpriced",
  "spentUsd",
  "baselineUsd",
  "spends",
  "billedTokens",
] as const;

/** The share is of the requests whose spend is known, so that an older saving does not inflate it. */
export function figuresIn(sums: Pick<Sums, (typeof FIGURES)[number]>): Figures {
  const { requests, tokensSaved, billedTokens, spentUsd, baselineUsd, priced, spends } = sums;
  return {
    requests,
    billedTokens,
    tokensSaved,
    spentUsd: spends ? spentUsd : null,
    savedUsd: priced ? sums.savedUsd : null,
    savedPercent: ratio(100 * (baselineUsd - spentUsd), baselineUsd),
    unknownSpendRequests: priced + sums.unpriced - spends,
  };
}

export const mostSpentFirst = (a: Figures, b: Figures): number =>
  (b.spentUsd ?? 0) - (a.spentUsd ?? 0) || b.billedTokens - a.billedTokens || mostSavedFirst(a, b);

export const mostSavedFirst = (a: { tokensSaved: number }, b: { tokensSaved: number }): number =>
  b.tokensSaved - a.tokensSaved;

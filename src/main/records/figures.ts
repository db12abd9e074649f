import { sumBy } from "es-toolkit";
import { MEASURES, type Sums } from "../store/request-sums.ts";

export const ratio = (part: number, whole: number): number | null => (whole ? part / whole : null);

/** A measure that the rows lack comes out as 0. */
export function summed(rows: readonly Partial<Sums>[]): Sums {
  const sums = {} as Sums;
  for (const measure of MEASURES) sums[measure] = sumBy(rows, (row) => row[measure] ?? 0);
  return sums;
}

export const mostSavedFirst = (a: { tokensSaved: number }, b: { tokensSaved: number }): number =>
  b.tokensSaved - a.tokensSaved;

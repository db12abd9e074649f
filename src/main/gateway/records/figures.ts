import { sumBy } from "es-toolkit";
import { MEASURES, type Sums } from "../../store/request-sums.ts";

export const ratio = (part: number, whole: number): number | null => (whole ? part / whole : null);

/** A measure that the rows lack comes out as 0. */
export const summed = (rows: readonly Partial<Sums>[]): Sums =>
  Object.fromEntries(MEASURES.map((measure) => [measure, sumBy(rows, (row) => row[measure] ?? 0)])) as Sums;

export const mostSavedFirst = (a: { tokensSaved: number }, b: { tokensSaved: number }): number =>
  b.tokensSaved - a.tokensSaved;

import { backwards, keepUpTo, outliers } from "./cut.ts";

export type Fields = [name: string, value: string][];

/** A column with no more values than this is a category, such as a status. */
const MAX_CATEGORIES = 12;
const RARE_SHARE = 0.05;

/** Adds to `kept` the rows that stand out, the first ones and the last few, within the budget. */
export function keepSample(kept: Set<number>, rows: string[], records: Fields[], budget: number): void {
  keepUpTo(kept, rows, unusualRecords(records), budget * 0.2);
  keepUpTo(kept, rows, rows.keys(), budget * 0.5);
  keepUpTo(kept, rows, backwards(rows), budget * 0.1);
}

/** The records that stand out: by their fields, as a category's first or a rare one, or as a column's extremes. */
export function unusualRecords(records: Fields[]): number[] {
  const columns = new Map<string, { at: number; value: string }[]>();
  for (const [at, fields] of records.entries()) {
    for (const [name, value] of fields) {
      const column = columns.get(name) ?? [];
      columns.set(name, column);
      column.push({ at, value });
    }
  }
  const groups = [outliers(records.map((fields) => fields.map(([name]) => name).join()))];
  for (const column of columns.values()) {
    const byValue = Map.groupBy(column, ({ value }) => value);
    if (byValue.size <= MAX_CATEGORIES) {
      for (const cells of byValue.values()) {
        const rows = cells.map(({ at }) => at);
        groups.push(rows.slice(0, 1));
        if (rows.length <= records.length * RARE_SHARE) groups.push(rows);
      }
      continue;
    }
    const numbers = column.filter(({ value }) => value && Number.isFinite(Number(value)));
    numbers.sort((one, other) => Number(one.value) - Number(other.value));
    groups.push([numbers[0], numbers.at(-1)].flatMap((cell) => cell?.at ?? []));
  }
  return groups.sort((one, other) => one.length - other.length).flat();
}

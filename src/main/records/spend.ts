import { groupBy } from "es-toolkit";
import type { OutputOf } from "../../shared/api/endpoints.ts";
import type { Grouping, Range, RecordFilter } from "../../shared/api/records.ts";
import { MEASURES, type Period } from "../store/request-sums.ts";
import type { Archive } from "./archive.ts";
import { FIGURES, figuresIn, mostSpentFirst, summed } from "./figures.ts";
import { totalsOf } from "./overview.ts";
import { daysIn, lastDays, nearestMidnight, startOfRange } from "./periods.ts";
import { spendBySession } from "./sessions.ts";

/** As in 2027-01-31, in the local time zone. */
function dateOf(time: number): string {
  const date = new Date(time);
  return new Date(time - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Days and months run from the oldest, and the rest from the costliest. With no range, all that is kept counts. */
export function spendOf(
  archive: Archive,
  { by, range, ...filter }: Omit<RecordFilter, "conversation"> & { by: Grouping; range?: Range },
  now: number,
): OutputOf<"getSpend"> {
  const { sums } = archive;
  const period: Period = range ? lastDays(daysIn(range, now), now) : { scope: "days", start: 0 };
  const days = sums.since(period, { facet: "total", by: "start", measures: MEASURES }, filter);
  const watched = sums.since(period, { facet: "watchOnly", by: "name", measures: MEASURES }, filter);
  const total = totalsOf(summed(days), summed(watched));
  if (by === "day" || by === "month") {
    const dates = groupBy(days, ({ start }) => dateOf(nearestMidnight(start)).slice(0, by === "day" ? 10 : 7));
    return { by, rows: Object.entries(dates).map(([name, rows]) => ({ name, ...figuresIn(summed(rows)) })), total };
  }
  if (by === "session") {
    const rows = spendBySession(archive, { ...filter, since: range && startOfRange(range, now) });
    return { by, rows: rows.sort(mostSpentFirst), total };
  }
  const named = sums.since(period, { facet: by, by: "name", measures: FIGURES }, filter);
  return { by, rows: named.map((row) => ({ name: row.name, ...figuresIn(row) })).sort(mostSpentFirst), total };
}

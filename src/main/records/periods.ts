import type { Range } from "../../shared/api/records.ts";
import type { Period } from "../store/request-sums.ts";
import { DAY_MS, HOUR_MS } from "../time.ts";

/** Local, since some zones are not a whole number of hours from UTC. */
export function startOfHour(time: number): number {
  const date = new Date(time);
  return date.getTime() - date.getMinutes() * 60_000 - date.getSeconds() * 1000 - date.getMilliseconds();
}

/** Local midnight, `shift` calendar days from `time`. */
export function startOfDay(time: number, shift = 0): number {
  const date = new Date(time);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + shift).getTime();
}

export const startOfMonth = (time: number): number => startOfDay(time, 1 - new Date(time).getDate());

/** How many days a range has had, today included. */
export const daysIn = (range: Range, now: number): number =>
  ({ today: 1, "7d": 7, "30d": 30, month: new Date(now).getDate() })[range];

export const startOfRange = (range: Range, now: number): number => startOfDay(now, 1 - daysIn(range, now));

/** Days summed in another time zone begin up to half a day from this zone's midnight. */
export const nearestMidnight = (dayStart: number): number => startOfDay(dayStart + DAY_MS / 2);

/** Today and the days before it, `count` in all. */
export const lastDays = (count: number, now: number): Period => ({
  scope: "days",
  start: startOfDay(now, 1 - count) - DAY_MS / 2,
});

/** This hour and the 23 before it. */
export const last24Hours = (now: number): Period => ({ scope: "hours", start: startOfHour(now) - 23 * HOUR_MS });

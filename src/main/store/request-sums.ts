import { memoize, snakeCase } from "es-toolkit";
import type { RecordFilter } from "../../shared/api/records.ts";
import type { Db } from "./database.ts";
import { clausesOf, preparedOnce } from "./requests.ts";

/** In the order of the table's columns. Those from `priced` to `fallbacks`, and `receipts`, count requests. */
export const MEASURES = [
  "requests",
  "originalTokens",
  "tokensSaved",
  "savedUsd",
  "costUsd",
  "priced",
  "estimated",
  "unpriced",
  "subscription",
  "skipped",
  "fallbacks",
  "percent",
  "durationMs",
  "receipts",
  "promptTokens",
  "cacheReadTokens",
  "cacheWriteTokens",
  "completionTokens",
] as const;
export type Measure = (typeof MEASURES)[number];
export type Sums = Record<Measure, number>;

export type Facet =
  | "total"
  | "model"
  | "technique"
  | "reply"
  | "watchOnly"
  | "mode"
  | "engine"
  | "combo"
  | "provider"
  | "skip"
  | "filter"
  | "unfiltered";

/** What one request adds under one name. */
export interface Tally extends Partial<Sums> {
  facet: Facet;
  name: string;
  requests: number;
}

/** All traffic is summed by the hour and by the day, and each conversation by the hour. */
export type Scope = "hours" | "days" | `conversation ${string}`;

export interface Period {
  scope: Scope;
  start: number;
}

const column = memoize((measure: string) => snakeCase(measure));

/** Most tallies have few measures, and a statement that binds only those is quicker. */
const upsertOf = memoize((given: string) => {
  const measures = given.split(",");
  const values = MEASURES.map((measure) => (measures.includes(measure) ? "?" : 0));
  return `INSERT INTO request_sums VALUES (?, ?, ?, ?, ?, ?, ${values})
    ON CONFLICT DO UPDATE SET ${measures.map(column).map((name) => `${name} = ${name} + excluded.${name}`)}`;
});

/** Running sums of the records, so that reading totals costs the same however many requests there were. */
export class RequestSums {
  readonly #sql: ReturnType<typeof preparedOnce>;

  constructor(db: Db) {
    this.#sql = preparedOnce(db);
  }

  add(periods: readonly Period[], origin: { agent: string; project: string | null }, tallies: readonly Tally[]): void {
    for (const tally of tallies) {
      const given = MEASURES.filter((measure) => tally[measure]);
      const values = given.map((measure) => tally[measure]);
      const upsert = this.#sql(upsertOf(given.join()));
      for (const { scope, start } of periods) {
        upsert.run(scope, tally.facet, start, origin.agent, origin.project ?? "", tally.name, values);
      }
    }
  }

  /** The sums from the period's start onwards, a row for each value of `by`. */
  since<By extends "start" | "agent" | "name", Wanted extends Measure>(
    period: Period,
    { facet, by, measures }: { facet: Facet; by: By; measures: readonly Wanted[] },
    filter: RecordFilter = {},
  ) {
    return this.#sql(
      `SELECT ${by}, ${measures.map((measure) => `total(${column(measure)}) AS ${measure}`)} FROM request_sums
       WHERE scope = @scope AND facet = @facet AND start >= @start ${clausesOf(filter, ["project", "agent"])}
       GROUP BY ${by}`,
    ).all({ ...filter, ...period, facet }) as (Pick<Sums, Wanted> & Record<By, By extends "start" ? number : string>)[];
  }

  /** Each pair of agent and project, the most recently used first. */
  origins(): { agent: string; project: string | null }[] {
    return this.#sql(
      `SELECT agent, nullif(project, '') AS project FROM request_sums
       WHERE scope IN ('hours', 'days') AND facet = 'total' GROUP BY agent, project ORDER BY max(start) DESC`,
    ).all() as { agent: string; project: string | null }[];
  }

  /** The oldest first. */
  startsBefore(scope: Scope, start: number): number[] {
    const starts = this.#sql("SELECT DISTINCT start FROM request_sums WHERE scope = ? AND start < ? ORDER BY start");
    return starts.pluck().all(scope, start) as number[];
  }

  /** Drops the scope's sums from before `start`, or all of them. */
  drop(scope: Scope, start = Number.MAX_SAFE_INTEGER): void {
    this.#sql("DELETE FROM request_sums WHERE scope = ? AND start < ?").run(scope, start);
  }
}

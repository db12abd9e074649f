import { snakeCase } from "es-toolkit";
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
}

/** All traffic is summed by the hour and by the day, and each conversation by the hour. */
export type Scope = "hours" | "days" | `conversation ${string}`;

export interface Period {
  scope: Scope;
  start: number;
}

const columns = MEASURES.map(snakeCase);
const UPSERT = `INSERT INTO request_sums VALUES (?, ?, ?, ?, ?, ?, ${columns.map(() => "?")})
  ON CONFLICT DO UPDATE SET ${columns.map((column) => `${column} = ${column} + excluded.${column}`)}`;

/** Running sums of the records, so that reading totals costs the same however many requests there were. */
export class RequestSums {
  readonly #sql: ReturnType<typeof preparedOnce>;

  constructor(db: Db) {
    this.#sql = preparedOnce(db);
  }

  add({ scope, start }: Period, origin: { agent: string; project: string | null }, tallies: readonly Tally[]): void {
    const upsert = this.#sql(UPSERT);
    for (const tally of tallies) {
      const values = MEASURES.map((measure) => tally[measure] || 0);
      upsert.run(scope, tally.facet, start, origin.agent, origin.project ?? "", tally.name, values);
    }
  }

  /** The sums from the period's start onwards, a row for each value of `by`. */
  since<By extends "start" | "agent" | "name", Wanted extends Measure>(
    period: Period,
    { facet, by, measures }: { facet: Facet; by: By; measures: readonly Wanted[] },
    filter: RecordFilter = {},
  ) {
    return this.#sql(
      `SELECT ${by}, ${measures.map((measure) => `total(${snakeCase(measure)}) AS ${measure}`)} FROM request_sums
       WHERE scope = @scope AND facet = @facet AND start >= @start ${clausesOf(filter, ["project", "agent"])}
       GROUP BY ${by}`,
    ).all({ ...filter, ...period, facet }) as (Pick<Sums, Wanted> & Record<By, By extends "start" ? number : string>)[];
  }

  /** Most recently used first. */
  origins(column: "agent" | "project"): string[] {
    const rows = this.#sql(
      `SELECT ${column} AS name FROM request_sums WHERE scope IN ('hours', 'days') AND facet = 'model'
       AND ${column} != '' GROUP BY ${column} ORDER BY max(start) DESC, name`,
    ).all() as { name: string }[];
    return rows.map(({ name }) => name);
  }

  /** Drops the scope's sums from before `start`, or all of them. */
  drop(scope: Scope, start = Number.MAX_SAFE_INTEGER): void {
    this.#sql("DELETE FROM request_sums WHERE scope = ? AND start < ?").run(scope, start);
  }

  erase(): void {
    this.#sql("DELETE FROM request_sums").run();
  }
}

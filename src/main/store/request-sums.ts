import { memoize, snakeCase } from "es-toolkit";
import type { RecordFilter } from "../../shared/api/records.ts";
import type { Db } from "./database.ts";
import type { Steps } from "./long-jobs.ts";
import { clausesOf } from "./requests.ts";
import { preparedOnce } from "./statements.ts";

/** The table's columns. Those from `priced` to `fallbacks`, and `receipts`, count requests. */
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
  "spentUsd",
  /** What the requests whose spend is known would have cost without Pith, and how many those are. */
  "baselineUsd",
  "spends",
  "billedTokens",
  /** Requests whose usage is an estimate. */
  "guessed",
] as const;
export type Measure = (typeof MEASURES)[number];
export type Sums = Record<Measure, number>;

export type Facet =
  | "total"
  | "agent"
  | "project"
  | "model"
  | "charge"
  | "cacheMiss"
  | "advice"
  | "part"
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

/** All traffic is summed by the hour and by the day, and each conversation and session by the hour. */
export type Scope = "hours" | "days" | `conversation ${string}` | `session ${string}`;

export interface Period {
  scope: Scope;
  start: number;
}

export interface Origin {
  agent: string;
  project: string | null;
}

const DROP_BATCH = 100;
const ALL = "*";
export const EVERYONE: Origin = { agent: ALL, project: ALL };

/** An origin under each filter that takes it in, so that a filtered figure reads only its own rows. */
export const filtersOver = (origin: Origin): Origin[] => [
  origin,
  { ...origin, agent: ALL },
  { ...origin, project: ALL },
  EVERYONE,
];

const column = memoize((measure: string) => snakeCase(measure));

/** Most tallies have few measures, and a statement that binds only those is quicker. */
const upsertOf = memoize((given: string) => {
  const columns = given.split(",").map(column);
  return `INSERT INTO request_sums (scope, facet, agent, project, start, name, ${columns})
    VALUES (?, ?, ?, ?, ?, ?, ${columns.map(() => "?")})
    ON CONFLICT DO UPDATE SET ${columns.map((name) => `${name} = ${name} + excluded.${name}`)}`;
});

const totalsOf = memoize((measures: readonly Measure[]) =>
  measures.map((measure) => `total(${column(measure)}) AS ${measure}`).join(),
);

/** Running sums of the records, so that reading totals costs the same however many requests there were. */
export class RequestSums {
  readonly #sql: ReturnType<typeof preparedOnce>;

  constructor(db: Db) {
    this.#sql = preparedOnce(db);
  }

  add({ scope, start }: Period, origins: readonly Origin[], tallies: readonly Tally[]): void {
    for (const tally of tallies) {
      const given = MEASURES.filter((measure) => tally[measure]);
      const values = given.map((measure) => tally[measure]);
      const upsert = this.#sql(upsertOf(given.join()));
      for (const { agent, project } of origins) {
        upsert.run(scope, tally.facet, agent, project ?? "", start, tally.name, values);
      }
    }
  }

  /** The sums from the period's start onwards, a row for each value of `by`. `measures` must be a constant. */
  since<By extends "start" | "name", Wanted extends Measure>(
    period: Period,
    { facet, by, measures }: { facet: Facet; by: By; measures: readonly Wanted[] },
    filter: RecordFilter = {},
  ) {
    // A conversation has few rows, and none for all agents or projects.
    const isShared = period.scope === "hours" || period.scope === "days";
    const origin = isShared ? { agent: filter.agent || ALL, project: filter.project || ALL } : filter;
    return this.#sql(
      `SELECT ${by}, ${totalsOf(measures)} FROM request_sums
       WHERE scope = @scope AND facet = @facet AND start >= @start ${clausesOf(origin, ["project", "agent"])}
       GROUP BY ${by}`,
    ).all({ ...origin, ...period, facet }) as (Pick<Sums, Wanted> & Record<By, By extends "start" ? number : string>)[];
  }

  noteOrigin({ agent, project }: Origin, at: number): void {
    this.#sql(
      "INSERT INTO request_origins VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET last_at = max(last_at, excluded.last_at)",
    ).run(agent, project ?? "", Math.round(at));
  }

  /** The agents or the projects, the most recently used first. */
  origins(kind: keyof Origin): string[] {
    return this.#sql(`SELECT ${kind} FROM request_origins WHERE ${kind} != '' GROUP BY 1 ORDER BY max(last_at) DESC`)
      .pluck()
      .all() as string[];
  }

  /** Drops the scope's sums from before `start`. The key does not lead with the time, so it goes series by series. */
  *expiring(scope: Scope, start: number): Steps {
    const seriesAfter = this.#sql(
      `SELECT facet, agent, project FROM request_sums WHERE scope = ? AND (facet, agent, project) > (?, ?, ?)
       ORDER BY 1, 2, 3 LIMIT 1`,
    ).raw();
    const dropSome = this.#sql(
      `DELETE FROM request_sums WHERE scope = ? AND (facet, agent, project) = (?, ?, ?) AND start < ? LIMIT ${DROP_BATCH}`,
    );
    for (let series = seriesAfter.get(scope, "", "", ""); series; series = seriesAfter.get(scope, series)) {
      while (dropSome.run(scope, series, start).changes === DROP_BATCH) yield;
      yield;
    }
  }

  drop(scope: Scope): void {
    this.#sql("DELETE FROM request_sums WHERE scope = ?").run(scope);
  }

  dropOrigins(start: number): void {
    this.#sql("DELETE FROM request_origins WHERE last_at < ?").run(start);
  }
}

import { snakeCase } from "es-toolkit";
import type { Db } from "./database.ts";
import type { Steps } from "./long-jobs.ts";
import { preparedOnce } from "./statements.ts";

/** A tool's definition, an instruction file, or a skill's entry in its list. Sizes are in o200k. A stored format. */
export interface Part {
  kind: "tool" | "file" | "skill";
  name: string;
  /** A tool's name within its namespace, if it has one. */
  bare?: string;
  tokens: number;
}

const KEY = ["day", "agent", "session", "kind", "model", "project", "head"] as const;
const SUMMED = [
  "requests",
  "subscription",
  /** What one token of the head came to: in the provider's tokens, and in money among the tools and after them. */
  "tokens",
  "toolUsd",
  "textUsd",
  /** Pauses that only the longer lifetime outlasts, and the prompts' cost under each: in money, and in input tokens. */
  "pauses",
  "fiveUsd",
  "hourUsd",
  "fiveTokens",
  "hourTokens",
] as const;
const COLUMNS = [...KEY, "lastAt", "lifetime", ...SUMMED];

/** The requests of one day and session that had the same head. */
export type HeadUse = Record<Exclude<(typeof KEY)[number], "day">, string> &
  Record<"day" | "lastAt" | (typeof SUMMED)[number], number> & { lifetime: "5m" | "1h" | null };

const ADD = `INSERT INTO head_uses (${COLUMNS.map(snakeCase)}) VALUES (${COLUMNS.map((name) => `@${name}`)})
  ON CONFLICT DO UPDATE SET last_at = excluded.last_at, lifetime = coalesce(excluded.lifetime, lifetime),
    ${SUMMED.map(snakeCase).map((name) => `${name} = ${name} + excluded.${name}`)}
  RETURNING requests`;
const SINCE = `SELECT ${COLUMNS.map((name) => `${snakeCase(name)} AS ${name}`)} FROM head_uses WHERE day >= ?`;
const SWEEP_BATCH = 100;

/** A head is stored once, so a request adds to one row however many parts it has. */
export class Heads {
  readonly #sql: ReturnType<typeof preparedOnce>;
  readonly add: (use: HeadUse, parts: readonly Part[], called: Iterable<string>) => void;

  constructor(db: Db) {
    this.#sql = preparedOnce(db);
    this.add = db.transaction<Heads["add"]>((use, parts, called) => {
      if (this.#sql(ADD).pluck().get(use) === 1) {
        this.#sql("INSERT OR IGNORE INTO heads VALUES (?, ?)").run(use.head, JSON.stringify(parts));
      }
      const note = this.#sql(
        "INSERT INTO called_tools VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET day = excluded.day WHERE day < excluded.day",
      );
      for (const name of called) note.run(use.agent, name, use.day);
    });
  }

  usesSince(day: number): HeadUse[] {
    return this.#sql(SINCE).all(day) as HeadUse[];
  }

  partsOf(head: string): Part[] {
    return JSON.parse((this.#sql("SELECT parts FROM heads WHERE id = ?").pluck().get(head) as string) ?? "[]");
  }

  calledBy(agent: string): string[] {
    return this.#sql("SELECT name FROM called_tools WHERE agent = ?").pluck().all(agent) as string[];
  }

  *expiring(usesBefore: number, callsBefore: number): Steps {
    const dropUses = this.#sql(
      `DELETE FROM head_uses WHERE (${KEY}) IN (SELECT ${KEY} FROM head_uses WHERE day < ? LIMIT ${SWEEP_BATCH})`,
    );
    const dropHeads = this.#sql(
      `DELETE FROM heads WHERE id IN (
         SELECT id FROM heads WHERE NOT EXISTS (SELECT 1 FROM head_uses WHERE head = id) LIMIT ${SWEEP_BATCH})`,
    );
    while (dropUses.run(usesBefore).changes) yield;
    while (dropHeads.run().changes) yield;
    this.#sql("DELETE FROM called_tools WHERE day < ?").run(callsBefore);
  }
}

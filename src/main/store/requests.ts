import type { RecordFilter } from "../../shared/api/records.ts";
import type { RequestRecord } from "../../shared/record.ts";
import type { Db } from "./database.ts";
import { preparedOnce } from "./statements.ts";

const RECENT_CONVERSATIONS = 50;
const NEWEST = Number.MAX_SAFE_INTEGER;

export interface RecentConversation {
  id: string;
  agent: string;
  project: string | null;
  lastAt: number;
}

/** An `AND` clause for each of these columns that the filter sets; the values are bound by name. */
export const clausesOf = (filter: RecordFilter, columns: readonly (keyof RecordFilter)[]): string =>
  columns.map((column) => (filter[column] ? ` AND ${column} = @${column}` : "")).join("");

/** A filter, and the time from which it holds. */
export type Selection = RecordFilter & { since?: number };

/** Records from before spend and sessions were noted lack them. */
function recordOf(json: string): RequestRecord {
  const record: RequestRecord = JSON.parse(json);
  record.spentUsd ??= null;
  record.session ??= record.conversation;
  record.kind ??= "main";
  return record;
}

/** The request records. */
export class Requests {
  readonly #sql: ReturnType<typeof preparedOnce>;

  constructor(db: Db) {
    this.#sql = preparedOnce(db);
  }

  add(record: RequestRecord): void {
    const { id, agent, project, conversation, sample } = record;
    const at = Math.round(record.timestamp);
    const insert = this.#sql("INSERT INTO requests VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)");
    insert.run(id, at, agent, project, conversation, Number(sample), JSON.stringify(record));
    if (sample || !conversation) return;
    this.#sql(
      `INSERT INTO request_conversations VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
       SET last_at = max(last_at, excluded.last_at), project = coalesce(excluded.project, project)`,
    ).run(conversation, agent, project, at);
  }

  get(id: string): RequestRecord | undefined {
    const row = this.#sql("SELECT json FROM requests WHERE id = ?").get(id) as { json: string } | undefined;
    return row && recordOf(row.json);
  }

  /** Newest first. `next` is the `before` of the following page. */
  page({ since = 0, ...filter }: Selection, limit: number, before = NEWEST) {
    const timeAt = this.#sql("SELECT timestamp FROM requests WHERE seq <= ? ORDER BY seq DESC LIMIT 1").pluck();
    const until = before === NEWEST ? NEWEST : (timeAt.get(before) ?? 0);
    const rows = this.#sql(
      `SELECT seq, json FROM requests ${filter.conversation ? "INDEXED BY requests_by_conversation" : ""}
       WHERE timestamp BETWEEN @since AND @until AND (timestamp < @until OR seq < @before)
       ${clausesOf(filter, ["conversation", "project", "agent"])}
       ORDER BY timestamp DESC, seq DESC LIMIT @limit + 1`,
    ).all({ ...filter, since, until, before, limit }) as {
      seq: number;
      json: string;
    }[];
    const shown = rows.slice(0, limit);
    return {
      requests: shown.map(({ json }) => recordOf(json)),
      next: rows.length > limit ? (shown.at(-1)?.seq ?? null) : null,
    };
  }

  conversations(filter: RecordFilter): RecentConversation[] {
    return this.#sql(
      `SELECT id, agent, project, last_at AS lastAt FROM request_conversations
       WHERE true ${clausesOf(filter, ["project", "agent"])} ORDER BY last_at DESC LIMIT ${RECENT_CONVERSATIONS}`,
    ).all(filter) as RecentConversation[];
  }

  dropSamples(before = NEWEST): void {
    this.#sql("DELETE FROM requests INDEXED BY requests_of_samples WHERE sample AND timestamp < ?").run(before);
  }

  /** Drops up to `limit` records that are older than `cutoff` or not among the newest `keep`; says how many. */
  dropSome(cutoff: number, keep: number, limit: number): number {
    return this.#sql(
      `DELETE FROM requests WHERE seq IN (
         SELECT seq FROM requests WHERE timestamp < ?
         UNION ALL SELECT seq FROM requests WHERE seq <= (SELECT max(seq) FROM requests) - ? LIMIT ?)`,
    ).run(cutoff, keep, limit).changes;
  }

  /** Drops up to `limit` conversations or sessions that have no record left, and returns their ids. */
  dropSomeEnded(kind: "conversation" | "session", limit: number): string[] {
    return this.#sql(
      `DELETE FROM request_${kind}s WHERE last_at < coalesce((SELECT min(timestamp) FROM requests), ${NEWEST})
       RETURNING id LIMIT ?`,
    )
      .pluck()
      .all(limit) as string[];
  }
}

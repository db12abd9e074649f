import type { SessionOrder } from "../../shared/api/sessions.ts";
import type { RequestRecord } from "../../shared/record.ts";
import type { Db } from "./database.ts";
import { clausesOf, type Selection } from "./requests.ts";
import { preparedOnce } from "./statements.ts";

export interface SessionRow {
  id: string;
  agent: string;
  project: string | null;
  lastAt: number;
  /** The conversation that the user is in, unless only side calls have come so far. */
  main: string | null;
}

const COLUMNS = "id, agent, project, last_at AS lastAt, main";
const ORDERS = { latest: "last_at DESC, id DESC", costliest: "spent_usd DESC, last_at DESC, id DESC" };

/** The list of sessions. Their figures are in the sums. */
export class Sessions {
  readonly #sql: ReturnType<typeof preparedOnce>;

  constructor(db: Db) {
    this.#sql = preparedOnce(db);
  }

  /** A subagent may work in another folder, and a side call names none. */
  add({ session, agent, project, timestamp, spentUsd, kind, conversation }: RequestRecord): void {
    this.#sql(
      `INSERT INTO request_sessions VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
         last_at = max(last_at, excluded.last_at), spent_usd = spent_usd + excluded.spent_usd,
         project = iif(excluded.main IS NULL, coalesce(project, excluded.project), coalesce(excluded.project, project)),
         main = coalesce(excluded.main, main)`,
    ).run(session, agent, project, Math.round(timestamp), spentUsd ?? 0, (kind === "main" && conversation) || null);
  }

  get(id: string): SessionRow | undefined {
    return this.#sql(`SELECT ${COLUMNS} FROM request_sessions WHERE id = ?`).get(id) as SessionRow | undefined;
  }

  list(order: SessionOrder, limit: number, offset: number): SessionRow[] {
    const page = this.#sql(`SELECT ${COLUMNS} FROM request_sessions ORDER BY ${ORDERS[order]} LIMIT ? OFFSET ?`);
    return page.all(limit, offset) as SessionRow[];
  }

  /** Those that went on after `since`. One that has moved between projects is in each. */
  active({ since = 0, ...filter }: Selection): SessionRow[] {
    return this.#sql(
      `SELECT ${COLUMNS} FROM request_sessions WHERE last_at >= @since ${clausesOf(filter, ["agent"])}`,
    ).all({ ...filter, since }) as SessionRow[];
  }
}

import type { Db } from "./database.ts";
import { preparedOnce } from "./statements.ts";

/** A small set of JSON values by id, such as the combos. All are held in memory, so reading is free. */
export class Documents<Value> {
  readonly #sql: ReturnType<typeof preparedOnce>;
  readonly #collection: string;
  readonly #values: Map<string, Value>;

  constructor(db: Db, collection: string) {
    this.#sql = preparedOnce(db);
    this.#collection = collection;
    const rows = db
      .prepare<[string], { id: string; json: string }>(
        "SELECT id, json FROM documents WHERE collection = ? ORDER BY rowid",
      )
      .all(collection);
    this.#values = new Map(rows.map(({ id, json }) => [id, JSON.parse(json)]));
  }

  all(): Value[] {
    return [...this.#values.values()];
  }

  get(id: string): Value | undefined {
    return this.#values.get(id);
  }

  set(id: string, value: Value): void {
    this.#sql("INSERT INTO documents VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET json = excluded.json").run(
      this.#collection,
      id,
      JSON.stringify(value),
    );
    this.#values.set(id, value);
  }

  clear(): void {
    this.#sql("DELETE FROM documents WHERE collection = ?").run(this.#collection);
    this.#values.clear();
  }

  delete(id: string): boolean {
    this.#sql("DELETE FROM documents WHERE collection = ? AND id = ?").run(this.#collection, id);
    return this.#values.delete(id);
  }
}

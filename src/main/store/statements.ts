import type Database from "better-sqlite3";
import { memoize } from "es-toolkit";
import type { Db } from "./database.ts";

export const preparedOnce = (db: Db): ((sql: string) => Database.Statement) =>
  memoize((sql: string) => db.prepare(sql));

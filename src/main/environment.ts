import type { Logger } from "pino";
import type { Events } from "./events.ts";
import type { Db } from "./store/database.ts";
import type { SettingsStore } from "./store/settings.ts";

/** What a running gateway stands on. A service picks what it needs of it. */
export interface Environment {
  dataDir: string;
  /** The user's variables. Home and config folders are read from here, so that tests can pass their own. */
  env: NodeJS.ProcessEnv;
  db: Db;
  log: Logger;
  events: Events;
  settings: SettingsStore;
  /** Where the gateway listens; empty and 0 until it does. */
  address: { url: string; port: number };
}

import type { Logger } from "pino";
import type { Job } from "../compression/run-job.ts";
import type { Outcome } from "../compression/shorten.ts";
import type { Db } from "../store/database.ts";
import type { Events } from "./events.ts";
import type { Api } from "./management/api.ts";
import type { SettingsStore } from "./settings-store.ts";

/** What every part of the gateway is given. */
export interface Core {
  api: Api;
  db: Db;
  dataDir: string;
  /** The user's environment. Parts read home and config folders from here, so that tests can pass their own. */
  env: NodeJS.ProcessEnv;
  log: Logger;
  events: Events;
  settings: SettingsStore;
  /** Where the gateway listens; empty and 0 until it does. */
  url: string;
  port: number;
  /** o200k counts, made on a worker. */
  countTokens(texts: readonly string[]): Promise<number[]>;
  /** Runs the pipeline, on a worker with a time limit if the job is large or has users' patterns. */
  shorten(job: Job): Promise<Outcome[]>;
  /** Each part adds what it must do at these moments. `sweep` comes soon after the start, then hourly. */
  hooks: Record<"listening" | "sweep" | "erase" | "close", (() => void | Promise<void>)[]>;
}

export async function runHooks({ hooks, log }: Core, moment: keyof Core["hooks"]): Promise<void> {
  for (const hook of hooks[moment]) {
    try {
      await hook();
    } catch (error) {
      // The user must learn that something was not erased; the other moments have no one to tell.
      if (moment === "erase") throw error;
      log.warn({ err: error }, `A step failed at "${moment}"`);
    }
  }
}

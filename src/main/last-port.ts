// Apart from data-dir.ts, whose API client the status line has no time to load.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DEFAULT_PORT } from "../shared/port.ts";

const fileIn = (dataDir: string) => join(dataDir, "port");

export const wasUsed = (dataDir: string): boolean => existsSync(fileIn(dataDir));

/** The port that this directory's gateway last listened on. */
export const lastPort = (dataDir: string): number =>
  (wasUsed(dataDir) && Number(readFileSync(fileIn(dataDir), "utf8"))) || DEFAULT_PORT;

export const rememberPort = (dataDir: string, port: number): void => writeFileSync(fileIn(dataDir), `${port}`);

import { parentPort, workerData } from "node:worker_threads";
import { ensureToken } from "../data-dir.ts";
import { Events } from "../events.ts";
import { openDatabase } from "../store/database.ts";
import { type PinnedSettings, SettingsStore } from "../store/settings.ts";
import { startGateway } from "./start.ts";

export interface HostOrder extends PinnedSettings {
  dataDir: string;
  /** A port chosen while no gateway ran that could have saved it. */
  savePort?: number;
}

export type HostReport = { url: string; port: number; token: string } | { problem: string };

function saveChosenPort(dataDir: string, port: number): void {
  ensureToken(dataDir);
  const { db } = openDatabase(dataDir);
  new SettingsStore(db, new Events(), {}).updateGateway({ port }, () => {});
  db.close();
}

async function host({ savePort, ...options }: HostOrder): Promise<HostReport> {
  if (savePort) saveChosenPort(options.dataDir, savePort);
  const { url, port, token, close } = await startGateway(options);
  // On a worker, this ends the thread alone.
  parentPort?.once("message", () => close().finally(() => process.exit()));
  return { url, port, token };
}

host(workerData)
  .catch((error: Error) => ({ problem: error.message }))
  .then((report) => parentPort?.postMessage(report));

import { throttle, withTimeout } from "es-toolkit";
import type { Supervisor } from "../gateway/supervisor.ts";
import { fetchSnapshot, type Snapshot } from "./snapshot.ts";

const TRAFFIC_MS = 2000;
const IDLE_MS = 60_000;
const ANSWER_MS = 20_000;

export interface Reading {
  snapshot?: Snapshot;
  /** Set when the gateway holds its port but does not answer. */
  problem?: string;
}

/** Reads the gateway's state on its events, and each minute as a live check and for midnight. Returns a way to ask. */
export function feedSnapshots(supervisor: Supervisor, onReading: (reading: Reading) => void): () => Promise<void> {
  let latest = 0;
  async function read(): Promise<Reading> {
    if (supervisor.state.gateway !== "running") return {};
    try {
      return { snapshot: await withTimeout(() => fetchSnapshot(supervisor.client), ANSWER_MS) };
    } catch {
      return { problem: `The gateway at ${supervisor.state.url} does not answer. Start it again.` };
    }
  }
  async function refresh() {
    const mine = ++latest;
    const reading = await read();
    if (mine === latest) onReading(reading);
  }
  const afterTraffic = throttle(refresh, TRAFFIC_MS);
  supervisor.on("state", refresh);
  supervisor.on("event", (event) => (event.type === "request" ? afterTraffic() : refresh()));
  setInterval(refresh, IDLE_MS).unref();
  return refresh;
}

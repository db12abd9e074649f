import type { Client } from "../../../shared/api/client.ts";
import type { Totals } from "../../../shared/api/records.ts";
import type { Settings } from "../../../shared/settings/compression.ts";

/** What the tray shows of a running gateway. */
export interface Snapshot {
  settings: Settings;
  today?: Totals;
  combos: { id: string; name: string }[];
  pendingTrust: { key: string; project: string }[];
}

export async function fetchSnapshot(client: Client): Promise<Snapshot> {
  const [settings, overview] = await Promise.all([
    client.call("getSettings"),
    client.call("getOverview", { query: {} }).catch(() => undefined),
  ]);
  return { settings, today: overview?.totals.today, combos: [], pendingTrust: [] };
}

import type { Client } from "../../../shared/api/client.ts";
import type { Totals } from "../../../shared/api/records.ts";
import type { Settings } from "../../../shared/settings/compression.ts";

/** What the tray shows of a running gateway. */
export interface Snapshot {
  settings: Settings;
  today: Totals;
  combos: { id: string; name: string }[];
  pendingTrust: { path: string; project: string; sha256: string }[];
}

export async function fetchSnapshot(client: Client): Promise<Snapshot> {
  const [settings, { totals }, { combos }, trust] = await Promise.all([
    client.call("getSettings"),
    client.call("getOverview", { query: {} }),
    client.call("listCombos"),
    // Refused by an attached gateway that has another data directory, and so another token.
    client.call("listFilterTrust").catch(() => ({ files: [] })),
  ]);
  const pendingTrust = trust.files.filter(({ state }) => state === "pending");
  return { settings, today: totals.today, combos, pendingTrust };
}

import type { Client } from "../../../shared/api/client.ts";
import type { OutputOf } from "../../../shared/api/endpoints.ts";
import type { DailyLimitView, QuotaWindow } from "../../../shared/api/limits.ts";
import type { PlanView } from "../../../shared/api/plan.ts";
import type { Totals } from "../../../shared/api/records.ts";
import type { Settings } from "../../../shared/settings/compression.ts";

/** What the tray shows of a running gateway. */
export interface Snapshot {
  settings: Settings;
  /** What a request with no override runs. */
  plan: PlanView;
  today: Totals;
  quota: QuotaWindow[];
  dailyLimit: DailyLimitView;
  alerts: OutputOf<"listAlerts">["alerts"];
  combos: { id: string; name: string }[];
  pendingTrust: { path: string; project: string; sha256: string }[];
}

export async function fetchSnapshot(client: Client): Promise<Snapshot> {
  const [settings, plan, { totals }, { combos }, { windows }, dailyLimit, { alerts }, trust] = await Promise.all([
    client.call("getSettings"),
    client.call("getPlan", { query: {} }),
    client.call("getOverview", { query: {} }),
    client.call("listCombos"),
    client.call("getQuota"),
    client.call("getDailyLimit"),
    client.call("listAlerts"),
    // Refused by an attached gateway that has another data directory, and so another token.
    client.call("listFilterTrust").catch(() => ({ files: [] })),
  ]);
  const pendingTrust = trust.files.filter(({ state }) => state === "pending");
  return { settings, plan, today: totals.today, quota: windows, dailyLimit, alerts, combos, pendingTrust };
}

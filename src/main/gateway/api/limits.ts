import { limitEndpoints as endpoints } from "../../../shared/api/limits.ts";
import type { Services } from "../services.ts";
import type { Api } from "./api.ts";

export function serveLimits(
  api: Api,
  { alerts, dailyLimit, quota }: Pick<Services, "alerts" | "dailyLimit" | "quota">,
): void {
  api.serve(endpoints.getQuota, () => ({ windows: quota.periods(Date.now()).map(({ window }) => window) }));
  api.serve(endpoints.getDailyLimit, () => dailyLimit.view(Date.now()));
  api.serve(endpoints.listAlerts, () => ({ alerts: alerts.list(Date.now()) }));
  api.serve(endpoints.markAlertTold, ({ body }) => ({ told: alerts.markTold(body.id, Date.now()) }));
}

import { upperFirst } from "es-toolkit";
import type { Alert } from "../../../shared/api/limits.ts";
import {
  ALL_BUT_USED,
  effectOf,
  NEARLY_USED,
  outlookOf,
  resetOf,
  spendAgainst,
  usageOf,
} from "../../../shared/limit-notes.ts";
import type { Db } from "../../store/database.ts";
import { Documents } from "../../store/documents.ts";
import type { DailyLimit } from "./daily-limit.ts";
import type { Quota } from "./quota.ts";

/** Far more than can hold at once. */
const REMEMBERED = 100;

const sentences = (...parts: (string | null)[]) =>
  parts.flatMap((part) => (part ? `${upperFirst(part)}.` : [])).join(" ");

function quotaAlerts(quota: Quota, now: number): Alert[] {
  return quota.periods(now).flatMap(({ window, since, peakPercent }) => {
    const passed = [ALL_BUT_USED, NEARLY_USED].find((percent) => peakPercent >= percent);
    if (!passed || window.usedPercent === null) return [];
    const state = [usageOf(window), resetOf(window, now)].filter(Boolean).join(", ");
    return {
      id: `quota ${window.id} ${since} ${window.billsExtra ? "extra" : passed}`,
      title: `The ${window.name} ${window.billsExtra ? "is used up" : `has passed ${passed}%`}`,
      body: sentences(state, outlookOf(window, now)),
      route: "/",
    };
  });
}

function limitAlerts(limit: DailyLimit, now: number): Alert[] {
  const view = limit.view(now);
  if (!view.reached) return [];
  const body = sentences(`${spendAgainst(view)} was spent on API keys`, effectOf(view), "Change the limit in Settings");
  const id = `daily-limit ${new Date(now).toDateString()} ${view.usd}`;
  return [{ id, title: "The daily limit is reached", body, route: "/settings" }];
}

/** What the user should hear of once. The gateway remembers what was told, since the app may restart or attach late. */
export function alertsOf(db: Db, quota: Quota, limit: DailyLimit) {
  const told = new Documents<string>(db, "alerts");
  const list = (now: number) =>
    [...quotaAlerts(quota, now), ...limitAlerts(limit, now)].map((alert) => ({
      ...alert,
      told: told.get(alert.id) !== undefined,
    }));
  return {
    list,
    /** False if no such alert holds. */
    markTold(id: string, now: number): boolean {
      if (!list(now).some((alert) => alert.id === id)) return false;
      told.set(id, id);
      for (const old of told.all().slice(0, -REMEMBERED)) told.delete(old);
      return true;
    },
    erase(): void {
      for (const id of told.all()) told.delete(id);
    },
  };
}

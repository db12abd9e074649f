import { mountAgents } from "./agents/mount.ts";
import { mountCombos } from "./combos/mount.ts";
import type { Core } from "./core.ts";
import { mountFilters } from "./filters/mount.ts";
import { mountDashboard } from "./management/dashboard.ts";
import { mountEventStream } from "./management/event-stream.ts";
import { mountSettings } from "./management/settings-routes.ts";
import { mountProse } from "./prose/mount.ts";
import { mountRecords } from "./records/mount.ts";

/** Wires the gateway's parts together. Each registers its own routes. */
export function mountFeatures(core: Core): { traffic: { lastRequestAt: number | null; activeRequests: number } } {
  mountSettings(core);
  mountEventStream(core);
  mountDashboard(core);
  mountFilters(core);
  mountProse(core);
  mountCombos(core);
  mountRecords(core, () => Promise.reject(new Error("The proxy is not mounted.")));
  mountAgents(core);
  return { traffic: { lastRequestAt: null, activeRequests: 0 } };
}

import type { Services } from "../services.ts";
import { serveAdvice } from "./advice.ts";
import { serveAgents } from "./agents.ts";
import type { Api } from "./api.ts";
import { serveAudit } from "./audit.ts";
import { serveCombos } from "./combos.ts";
import { serveConversations } from "./conversations.ts";
import { serveDashboard } from "./dashboard.ts";
import { serveEvents } from "./event-stream.ts";
import { serveImport } from "./filters/import-route.ts";
import { serveFilters } from "./filters/routes.ts";
import { serveTester } from "./filters/test-route.ts";
import { serveTrust } from "./filters/trust-routes.ts";
import { serveLimits } from "./limits.ts";
import { serveMcp } from "./mcp/routes.ts";
import { servePreview } from "./preview.ts";
import { servePacks } from "./prose/pack-routes.ts";
import { serveStyles } from "./prose/style-routes.ts";
import { serveRecords } from "./records.ts";
import { serveProviders, serveRoutingCombos } from "./routing.ts";
import { serveSessions } from "./sessions.ts";
import { serveSettings } from "./settings.ts";
import { serveSlm } from "./slm.ts";

/** Each names in its own signature the services that it uses. */
export const ROUTES: ((api: Api, services: Services) => void)[] = [
  serveAdvice,
  serveAgents,
  serveAudit,
  serveCombos,
  serveConversations,
  serveSessions,
  serveDashboard,
  serveEvents,
  serveFilters,
  serveImport,
  serveLimits,
  serveMcp,
  servePacks,
  servePreview,
  serveProviders,
  serveRecords,
  serveRoutingCombos,
  serveSettings,
  serveSlm,
  serveStyles,
  serveTester,
  serveTrust,
];

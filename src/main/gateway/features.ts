import { mountAgents } from "./agents/mount.ts";
import { mountAudit } from "./audit/mount.ts";
import { mountCombos } from "./combos/mount.ts";
import { mountConversations } from "./conversations/mount.ts";
import type { Core } from "./core.ts";
import { mountFilters } from "./filters/mount.ts";
import { mountDashboard } from "./management/dashboard.ts";
import { mountEventStream } from "./management/event-stream.ts";
import { mountPreview } from "./management/preview.ts";
import { mountSettings } from "./management/settings-routes.ts";
import { mountProse } from "./prose/mount.ts";
import type { Forwarder } from "./proxy/forwarder.ts";
import { mountProxy } from "./proxy/mount.ts";
import { playSample } from "./proxy/sample.ts";
import { Turns } from "./proxy/turns.ts";
import { Upstream } from "./proxy/upstream.ts";
import { mountMcp } from "./recall/mount.ts";
import { mountRecords } from "./records/mount.ts";
import { mountRouting } from "./routing/mount.ts";
import { mountSlm } from "./slm/mount.ts";

/** Wires the gateway's parts together. Each registers its own routes. */
export function mountFeatures(core: Core): Forwarder {
  mountEventStream(core);
  mountDashboard(core);
  const parts = {
    filters: mountFilters(core),
    packs: mountProse(core),
    combos: mountCombos(core),
    pruneProse: mountSlm(core),
    records: mountRecords(core, (body, conversation) => playSample(core, turns, body, conversation)),
  };
  const turns: Turns = new Turns(core, parts);
  mountSettings(core, parts.combos);
  mountPreview(core, parts);
  mountConversations(core);
  mountAudit(core, parts);
  mountMcp(core, turns.ledger);
  const upstream = new Upstream(core.env);
  const router = mountRouting(core, parts.combos, upstream);
  return mountProxy(core, { upstream, router, turns, agents: mountAgents(core) });
}

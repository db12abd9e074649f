import { memoize, once } from "es-toolkit";
import {
  AGENT_IDS,
  type AgentId,
  agentIdSchema,
  agentEndpoints as endpoints,
  type Fault,
} from "../../../shared/api/agents.ts";
import { upstreamOfTicket } from "../../agents/address.ts";
import { Connections } from "../../agents/connections.ts";
import { agentStatus } from "../../agents/status.ts";
import type { Family } from "../../dialects/dialect.ts";
import type { Core } from "../core.ts";
import { targetAt } from "./target.ts";

export interface Agents {
  /** The base URL that the agent had before Pith. Throws a 403 for a ticket that this gateway did not sign. */
  chainedUpstream(agentId: string, family: Family, ticket?: string): string | undefined;
}

export function mountAgents(core: Core): Agents {
  const { api, events, hooks, log } = core;
  const connections = new Connections(core.dataDir, core.env);
  const target = once(() => targetAt(core.dataDir, core.port));
  const routesOf = memoize((id: AgentId) => connections.get(id).routes);
  const lastRequests = new Map<string, number>();
  const awaited = new Set<string>(AGENT_IDS);
  const statusOf = (id: AgentId) =>
    agentStatus(connections, id, { target: target(), running: true, lastRequestAt: lastRequests.get(id) });
  const list = () => ({ agents: AGENT_IDS.map(statusOf) });

  function report(faults: Fault[]) {
    for (const { problem, remedy } of faults) log.warn(`${problem} ${remedy}`);
    routesOf.cache.clear();
    events.changed("agents");
  }

  function change(id: AgentId, act: () => void) {
    try {
      act();
    } finally {
      awaited.add(id);
      report([]);
    }
    return statusOf(id);
  }

  api.serve(endpoints.listAgents, list);
  api.serve(
    endpoints.previewAgent,
    ({ params, body }) => connections.draft(params.id, target(), body.approveRecall).change,
  );
  api.serve(endpoints.connectAgent, ({ params: { id }, body }) =>
    change(id, () => connections.connect(id, target(), body.approveRecall)),
  );
  api.serve(endpoints.disconnectAgent, ({ params: { id } }) => change(id, () => connections.disconnect(id)));
  api.serve(endpoints.releaseAgents, () => {
    report(connections.restoreAll());
    return list();
  });

  events.listen((event) => {
    if (event.type !== "request" || event.record.sample) return;
    lastRequests.set(event.record.agent, Date.now());
    if (awaited.delete(event.record.agent)) events.changed("agents");
  });

  // A gateway that `pith run` starts for one run leaves the agents' files alone.
  if (core.env.PITH_RECONNECT !== "0") {
    hooks.listening.push(() => {
      report(connections.reconnectAll(target()));
      // Added only now: a start that fails on a taken port must not undo the running gateway's connections.
      hooks.close.unshift(() => report(connections.restoreAll()));
    });
  }

  return {
    chainedUpstream(agentId, family, ticket) {
      if (ticket !== undefined) return upstreamOfTicket(target().token, ticket);
      const id = agentIdSchema.safeParse(agentId).data;
      return id && routesOf(id)[family];
    },
  };
}

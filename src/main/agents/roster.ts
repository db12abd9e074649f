import { memoize, once } from "es-toolkit";
import { AGENT_IDS, type AgentId } from "../../shared/agents.ts";
import { agentIdSchema, type Fault } from "../../shared/api/agents.ts";
import type { Family } from "../dialects/dialect.ts";
import type { Environment } from "../environment.ts";
import { upstreamOfTicket } from "./address.ts";
import { Connections } from "./connections.ts";
import { targetAt } from "./setup.ts";
import { agentStatus } from "./status.ts";

export type Roster = ReturnType<typeof rosterOf>;

/** The agents as a running gateway knows them: their connections, and when each last called. */
export function rosterOf({ dataDir, env, address, events, log }: Omit<Environment, "db" | "settings">) {
  const connections = new Connections(dataDir, env);
  const target = once(() => targetAt(dataDir, address.port));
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

  events.listen((event) => {
    if (event.type !== "request" || event.record.sample) return;
    lastRequests.set(event.record.agent, Date.now());
    if (awaited.delete(event.record.agent)) events.changed("agents");
  });

  return {
    list,
    preview: (id: AgentId, approveRecall: boolean) => connections.draft(id, target(), approveRecall).change,
    connect: (id: AgentId, approveRecall: boolean) =>
      change(id, () => connections.connect(id, target(), approveRecall)),
    disconnect: (id: AgentId) => change(id, () => connections.disconnect(id)),
    reconnectAll: () => report(connections.reconnectAll(target())),
    restoreAll: () => report(connections.restoreAll()),
    /** The base URL that the agent had before Pith. Throws a 403 for a ticket that this gateway did not sign. */
    chainedUpstream(agentId: string, family: Family, ticket?: string): string | undefined {
      if (ticket !== undefined) return upstreamOfTicket(target().token, ticket);
      const id = agentIdSchema.safeParse(agentId).data;
      return id && routesOf(id)[family];
    },
  };
}

import { attempt, memoize, once } from "es-toolkit";
import { LRUCache } from "lru-cache";
import { AGENT_IDS, type AgentId } from "../../shared/agents.ts";
import { type AgentStatus, agentIdSchema, type Choice, type Fault } from "../../shared/api/agents.ts";
import type { Family } from "../dialects/dialect.ts";
import type { Environment } from "../environment.ts";
import { Workers } from "../workers.ts";
import { upstreamOfTicket } from "./address.ts";
import { Connections } from "./connections.ts";
import { targetAt } from "./setup.ts";
import { agentStatus, type Circumstances } from "./status.ts";
import type { StatusJob } from "./status-worker.ts";

const REMEMBERED = 100;
const IDLE_MS = 10_000;
const SLOW_DISK_MS = 30_000;

export type Roster = ReturnType<typeof rosterOf>;

/** The agents as a running gateway knows them: their connections, and when each last called. */
export function rosterOf({ dataDir, env, address, events, log, settings }: Omit<Environment, "db">) {
  const connections = new Connections(dataDir, env);
  const target = once(() => targetAt(dataDir, address.port));
  const routesOf = memoize((id: AgentId) => connections.get(id).routes);
  const lastRequests = new Map<string, number>();
  const heard = new Set<AgentId>();
  const runs = new LRUCache<string, number>({ max: REMEMBERED });
  const projects = new LRUCache<string, true>({ max: REMEMBERED });
  const worker = new Workers<StatusJob, AgentStatus[]>("agents/status-worker", { idleMs: IDLE_MS });
  const circumstancesOf = (id: AgentId): Circumstances => ({
    target: target(),
    running: true,
    heard: heard.has(id),
    lastRequestAt: lastRequests.get(id),
    projects: [...projects.keys(), ...Object.keys(settings.compression.projectModes)],
  });

  async function list() {
    const agents = AGENT_IDS.map((id): StatusJob["agents"][number] => [id, circumstancesOf(id)]);
    // A copy keeps the case of each name, and Windows calls this one Path.
    return { agents: await worker.call({ dataDir, env: { ...env, PATH: env.PATH }, agents }, SLOW_DISK_MS) };
  }

  function report(faults: Fault[]) {
    for (const { problem, remedy } of faults) log.warn(`${problem} ${remedy}`);
    routesOf.cache.clear();
    events.changed("agents");
  }

  function change(id: AgentId, act: () => void) {
    try {
      act();
      heard.delete(id);
    } finally {
      report([]);
    }
    return agentStatus(connections, id, circumstancesOf(id));
  }

  events.listen((event) => {
    if (event.type !== "request" || event.record.sample) return;
    lastRequests.set(event.record.agent, Date.now());
    if (event.record.project) projects.set(event.record.project, true);
  });

  return {
    list,
    close: () => worker.close(),
    secret: () => target().secret,
    /** Notes a call by what its base URL says: one that `pith run` made proves nothing of the agent's settings. */
    noteCall({ agent, run }: { agent?: string; run?: string }): void {
      if (run) return void runs.set(run, (runs.get(run) ?? 0) + 1);
      const id = AGENT_IDS.find((known) => known === agent);
      if (!id) return;
      // Its record comes only once the answer has ended.
      lastRequests.set(id, Date.now());
      if (heard.has(id)) return;
      heard.add(id);
      // The call goes on even if the disk is full.
      attempt(() => connections.noteReached(id, target()));
      events.changed("agents");
    },
    callsOfRun: (run: string) => runs.get(run) ?? 0,
    preview: (id: AgentId, choice: Choice) => connections.preview(id, target(), choice),
    connect: (id: AgentId, choice: Choice) => change(id, () => connections.connect(id, target(), choice)),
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

import type { Client } from "../../shared/api/client.ts";

/** Agents pause while a tool runs or the user reads, so only a long silence counts as idle. */
export const IDLE_MS = 5 * 60_000;

export async function isIdle(client: Client): Promise<boolean> {
  const { activeRequests, lastRequestAt } = await client.call("getStatus");
  return !activeRequests && (lastRequestAt === null || Date.now() - lastRequestAt >= IDLE_MS);
}

/** The agents that have used this run of the gateway, by name. */
export async function agentsToRestart(client: Client): Promise<string[]> {
  const { agents } = await client.call("listAgents");
  return agents.filter(({ lastRequestAt }) => lastRequestAt !== null).map(({ name }) => name);
}

/** Undoes `releaseAgents`. */
export async function reconnectAgents(client: Client): Promise<void> {
  const { agents } = await client.call("listAgents");
  // All are asked at once, so one that fails holds up no other.
  await Promise.all(
    agents
      .filter(({ connected }) => connected)
      .map(({ id, approveRecall }) => client.call("connectAgent", { params: { id }, body: { approveRecall } })),
  );
}

export const restartAdvice = (agents: string[]): string =>
  `Restart ${agents.length ? new Intl.ListFormat("en").format(agents) : "your agents"} if still running: ` +
  "an agent keeps the address that it started with.";

import type { Client } from "../../shared/api/client.ts";

/** Agents pause while a tool runs or the user reads, so only a long silence counts as idle. */
export const IDLE_MS = 5 * 60_000;
const RECENT_REQUESTS = 200;

export async function isIdle(client: Client, now = Date.now()): Promise<boolean> {
  const { activeRequests, lastRequestAt } = await client.call("getStatus");
  return !activeRequests && (lastRequestAt === null || now - lastRequestAt >= IDLE_MS);
}

/** The agents that have used this run of the gateway. One that still runs keeps the address it started with. */
export async function agentsToRestart(client: Client): Promise<string[]> {
  const [{ startedAt }, { requests }] = await Promise.all([
    client.call("getStatus"),
    client.call("listRequests", { query: { limit: RECENT_REQUESTS } }),
  ]);
  return [
    ...new Set(requests.filter(({ timestamp, sample }) => timestamp >= startedAt && !sample).map(({ agent }) => agent)),
  ];
}

export const restartAdvice = (agents: string[]): string =>
  `Restart ${agents.length ? new Intl.ListFormat("en").format(agents) : "your agents"} if still running: ` +
  "an agent keeps the address that it started with.";

import { AGENT_IDS } from "../../shared/agents.ts";
import type { AgentStatus } from "../../shared/api/agents.ts";
import { Connections } from "../agents/connections.ts";
import { targetAt } from "../agents/setup.ts";
import { agentStatus } from "../agents/status.ts";

const STATES: Record<AgentStatus["state"], string> = {
  disconnected: "not connected",
  waiting: "connected, no request yet (restart it if it is running)",
  idle: "connected, no request since Pith started",
  active: "connected",
  paused: "goes direct until Pith starts",
  bypassed: "goes past Pith",
  broken: "needs attention",
};

export const describeAgent = ({ installed, state }: AgentStatus): string =>
  state === "disconnected" && !installed ? "not found" : STATES[state];

/** The agents as they would run from this shell and folder. `known` is what the gateway says of them, if it runs. */
export function agentsHere(dataDir: string, port: number, known?: AgentStatus[]): AgentStatus[] {
  const connections = new Connections(dataDir, process.env);
  const here = { target: targetAt(dataDir, port), running: Boolean(known), folder: process.cwd() };
  return AGENT_IDS.map((id) => {
    const told = known?.find((agent) => agent.id === id);
    // Only the gateway knows why it held one back.
    if (told?.state === "broken") return told;
    return agentStatus(connections, id, { ...here, heard: told?.heard, lastRequestAt: told?.lastRequestAt });
  });
}

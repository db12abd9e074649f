import type { AgentId } from "../../shared/agents.ts";
import type { AgentStatus } from "../../shared/api/agents.ts";
import { Connections } from "./connections.ts";
import type { Env } from "./connector.ts";
import { agentStatus, type Circumstances } from "./status.ts";

export interface StatusJob {
  dataDir: string;
  env: Env;
  agents: [AgentId, Circumstances][];
}

/** An open Agents page asks every few seconds, and an agent's files can run to megabytes. */
export default function statuses({ dataDir, env, agents }: StatusJob): AgentStatus[] {
  const connections = new Connections(dataDir, env);
  return agents.map(([id, circumstances]) => agentStatus(connections, id, circumstances));
}

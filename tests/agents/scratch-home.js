import { Connections } from "../../src/main/agents/connections.ts";
import { targetAt } from "../../src/main/agents/setup.ts";
import { agentStatus } from "../../src/main/agents/status.ts";
import { ensureToken } from "../../src/main/data-dir.ts";
import { readTree, writeTree } from "../support/files.js";
import { scratchDir } from "../support/gateway.js";

/** One agent's connection in a scratch home. Nothing listens on the ports. */
export function scratchHome(id, files, env) {
  const [home, dataDir] = [scratchDir(), scratchDir()];
  writeTree(home, files);
  ensureToken(dataDir);
  const connections = new Connections(dataDir, { HOME: home, USERPROFILE: home, ...env });
  const target = (port = 4000) => targetAt(dataDir, port);
  return {
    home,
    dataDir,
    connections,
    target,
    connect: (port, approveRecall = true) => connections.connect(id, target(port), approveRecall),
    disconnect: () => connections.disconnect(id),
    status: () => agentStatus(connections, id, { target: target(), running: true }),
  };
}

export function connected(id, files, env) {
  const agent = scratchHome(id, files, env);
  agent.connect();
  return { ...agent, files: readTree(agent.home), problems: agent.status().faults.map(({ problem }) => problem) };
}

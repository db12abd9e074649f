import { Connections } from "../../src/main/agents/connections.ts";
import { agentStatus } from "../../src/main/agents/status.ts";
import { targetAt } from "../../src/main/agents/target.ts";
import { ensureToken } from "../../src/main/data-dir.ts";
import { writeTree } from "../support/files.js";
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

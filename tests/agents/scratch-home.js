import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { upstreamOfTicket } from "../../src/main/agents/address.ts";
import { Connections } from "../../src/main/agents/connections.ts";
import { launchOf } from "../../src/main/agents/launch.ts";
import { targetAt } from "../../src/main/agents/setup.ts";
import { agentStatus } from "../../src/main/agents/status.ts";
import { ensureToken } from "../../src/main/data-dir.ts";
import { AGENTS } from "../../src/shared/agents.ts";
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
    connect: (port, approveRecall = true) => connections.connect(id, target(port), { approveRecall }),
    /** What `pith run` would start, and the upstreams of its own that this names. */
    launch(run) {
      const usual = { command: AGENTS[id].command, args: [], env: connections.env, folder: home };
      const launch = launchOf({ ...usual, ...run }, dataDir, 4000);
      const folder = scratchDir();
      const prepared = launch.prepare?.(folder);
      const written = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
      const files = Object.fromEntries(written.map(({ name }) => [name, readFileSync(join(folder, name), "utf8")]));
      const args = [...(launch.args ?? []), ...(prepared?.args ?? [])];
      const tickets = new Set(JSON.stringify([launch.env, args, files]).match(/(?<=\/via\/)[\w-]+/g));
      const upstreams = [...tickets].flatMap((ticket) => upstreamOfTicket(target().token, ticket) ?? []);
      return { ...launch, args, files, upstreams };
    },
    /** Where a base URL of this connection leads. */
    upstreamOf(url, family) {
      const [, ticket] = /\/via\/([\w-]+)/.exec(url) ?? [];
      return ticket ? upstreamOfTicket(target().token, ticket) : connections.get(id).routes[family];
    },
    disconnect: () => connections.disconnect(id),
    status: (more) => agentStatus(connections, id, { target: target(), running: true, ...more }),
  };
}

export function connected(id, files, env) {
  const agent = scratchHome(id, files, env);
  agent.connect();
  return { ...agent, files: readTree(agent.home), problems: agent.status().faults.map(({ problem }) => problem) };
}

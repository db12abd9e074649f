import { existsSync } from "node:fs";
import { isSubset } from "es-toolkit";
import which from "which";
import { AGENTS, type AgentId } from "../../shared/agents.ts";
import type { AgentStatus, Fault } from "../../shared/api/agents.ts";
import { faultOf } from "./agent-error.ts";
import { ConfigDocument, sameData } from "./config/document.ts";
import { readConfig } from "./config/files.ts";
import { type FileUndo, holds } from "./config/undo.ts";
import type { Connection, Connections } from "./connections.ts";
import type { Env } from "./connector.ts";
import { CONNECTORS } from "./connectors.ts";
import type { Draft } from "./draft.ts";
import type { Target } from "./setup.ts";

const isInstalled = (id: AgentId, env: Env) =>
  existsSync(CONNECTORS[id].configPath(env)) ||
  Boolean(env.PATH && which.sync(AGENTS[id].command, { path: env.PATH, nothrow: true }));

function changedKeys({ file, keys }: FileUndo): string[] {
  const document = new ConfigDocument(file, readConfig(file));
  return keys.filter((key) => !holds(document, key)).map(({ path }) => `${path.join(".")} in ${file}`);
}

const connectAgain = (id: AgentId) => `Connect it again: \`pith connect ${id}\`.`;

/** Whether connecting now would set another key or lead elsewhere, so that requests may be missing Pith. */
function isOutdated({ applied, routes }: Connection, draft: Draft): boolean {
  const keysOf = ({ file, keys }: FileUndo) => keys.map(({ path }) => [file, ...path].join("\n"));
  const needed = draft.files.flatMap(({ undo }) => keysOf(undo));
  return !isSubset(applied.flatMap(keysOf), needed) || !sameData(routes, draft.routes);
}

/** How the files differ from the user's choice, if they do. */
function mismatchOf(id: AgentId, { wanted, applied }: Connection, running: boolean): Fault | undefined {
  const { name } = AGENTS[id];
  if (applied.length && !(wanted && running)) {
    const problem = `${name} still points at Pith${running ? "" : ", which is not running"}.`;
    return { problem, remedy: `${wanted ? "Start Pith, or run" : "Run"} \`pith disconnect ${id}\`.` };
  }
  if (!wanted || !running) return undefined;
  const remedy = connectAgain(id);
  if (!applied.length) return { problem: `${name}'s settings do not point at Pith.`, remedy };
  const changed = applied.flatMap(changedKeys);
  return changed.length ? { problem: `Something else has changed ${changed.join(", ")}.`, remedy } : undefined;
}

export function agentStatus(
  connections: Connections,
  id: AgentId,
  { target, running, lastRequestAt = null }: { target: Target; running: boolean; lastRequestAt?: number | null },
): AgentStatus {
  const { name } = AGENTS[id];
  const status: AgentStatus = {
    id,
    name,
    installed: isInstalled(id, connections.env),
    connected: false,
    state: "disconnected",
    approveRecall: false,
    lastRequestAt,
    upstreams: [],
    faults: [],
  };
  try {
    const connection = connections.get(id);
    const { wanted, approveRecall, connectedAt, applied } = connection;
    Object.assign(status, { connected: wanted, approveRecall });
    if (wanted || applied.length) status.state = "broken";
    const mismatch = mismatchOf(id, connection, running);
    if (mismatch) status.faults.push(mismatch);
    else if (wanted) status.state = lastRequestAt && lastRequestAt >= connectedAt ? "active" : "waiting";
    if (wanted || status.installed) {
      const draft = connections.draft(id, target, approveRecall);
      status.upstreams = draft.change.upstreams;
      if (wanted && running && !mismatch && isOutdated(connection, draft)) {
        const problem = `${name}'s provider or settings folder is not the one that was connected.`;
        status.faults.push({ problem, remedy: connectAgain(id) });
        status.state = "broken";
      }
      status.faults.push(...draft.change.faults);
    }
  } catch (error) {
    status.faults.push(faultOf(error));
  }
  return status;
}

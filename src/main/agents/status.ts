import { existsSync } from "node:fs";
import { isSubset, once } from "es-toolkit";
import which from "which";
import { AGENTS, type AgentId } from "../../shared/agents.ts";
import type { AgentStatus, Fault } from "../../shared/api/agents.ts";
import { faultOf, NoProvider } from "./agent-error.ts";
import { ConfigDocument, sameData } from "./config/document.ts";
import { readConfig } from "./config/files.ts";
import type { KeyPath } from "./config/format.ts";
import { type FileUndo, holds } from "./config/undo.ts";
import { type Connection, type Connections, heldBack, markOf } from "./connections.ts";
import type { Env } from "./connector.ts";
import { CONNECTORS } from "./connectors.ts";
import type { Draft } from "./draft.ts";
import type { Target } from "./setup.ts";
import { shellOf } from "./web-proxy.ts";

const isInstalled = (id: AgentId, env: Env) =>
  existsSync(CONNECTORS[id].configPath(env)) ||
  Boolean(env.PATH && which.sync(AGENTS[id].command, { path: env.PATH, nothrow: true }));

export function changedKeys({ file, keys }: FileUndo): string[] {
  const document = new ConfigDocument(file, readConfig(file));
  return keys.filter((key) => !key.optional && !holds(document, key)).map(({ path }) => `${path.join(".")} in ${file}`);
}

const connectAgain = (id: AgentId) => `Connect it again: \`pith connect ${id}\`.`;

const placeOf = (file: string, path: KeyPath) => [file, ...path].join("\n");

/** Whether connecting now would set another key or lead elsewhere, so that requests may be missing Pith. */
function isOutdated({ applied, routes }: Connection, draft: Draft): boolean {
  const placesIn = ({ file, keys }: FileUndo) => keys.map(({ path }) => placeOf(file, path));
  const exempting = draft.exempting.map(({ file, path }) => placeOf(file, path));
  const needed = draft.files.flatMap(({ undo }) => placesIn(undo));
  return !isSubset([...applied.flatMap(placesIn), ...exempting], needed) || !sameData(routes, draft.routes);
}

/** Whether the exemptions that were written hold all that these variables call for. */
function suitsProxy({ applied }: Connection, { exempting }: Draft): boolean {
  const partsOf = (value: unknown) => String(value).split(/[=,]/);
  return exempting.every(({ file, path, value }) =>
    applied.some(
      (undo) =>
        undo.file === file &&
        undo.keys.some((key) => sameData(key.path, path) && isSubset(partsOf(key.value), partsOf(value))),
    ),
  );
}

type Mismatch = { fault: Fault; mend: AgentStatus["mend"] };

/** How the files differ from the user's choice, if they do. */
function mismatchOf(
  id: AgentId,
  connection: Connection,
  env: Env,
  running: boolean,
  draft: () => Draft,
): Mismatch | undefined {
  const { name } = AGENTS[id];
  const { wanted, applied } = connection;
  if (applied.length && !(wanted && running)) {
    const problem = `${name} still points at Pith${running ? "" : ", which is not running"}.`;
    const remedy = `${wanted ? "Start Pith, or run" : "Run"} \`pith disconnect ${id}\`.`;
    return { fault: { problem, remedy }, mend: "disconnect" };
  }
  if (!wanted || !running) return undefined;
  const changed = applied.flatMap(changedKeys);
  const { lost } = draft();
  if (lost && (!applied.length || changed.length)) throw heldBack(id, lost);
  const problem =
    (!applied.length && `${name}'s settings do not point at Pith.`) ||
    (changed.length > 0 && `Something else has changed ${changed.join(", ")}.`) ||
    (isOutdated(connection, draft()) && `${name}'s provider or settings folder is not the one that was connected.`) ||
    (shellOf(env).proxied &&
      !suitsProxy(connection, draft()) &&
      `${name} was connected with another NO_PROXY, so your web proxy may get calls that are not meant for it.`);
  return problem ? { fault: { problem, remedy: connectAgain(id) }, mend: "connect" } : undefined;
}

export interface Circumstances {
  target: Target;
  running: boolean;
  /** A request has come by its connection, since that was made and since the gateway started. */
  heard?: boolean;
  lastRequestAt?: number | null;
  /** Where it is about to run, if that is known. */
  folder?: string;
  /** The projects that Pith knows of, for an agent that keeps no list of its own. */
  projects?: string[];
}

function stateOf({ reached }: Connection, { target, running, heard }: Circumstances): AgentStatus["state"] {
  if (!running) return "paused";
  if (heard) return "active";
  return reached === markOf(target) ? "idle" : "waiting";
}

export function agentStatus(connections: Connections, id: AgentId, circumstances: Circumstances): AgentStatus {
  const { target, running, folder, projects = [], heard = false, lastRequestAt = null } = circumstances;
  const status: AgentStatus = {
    id,
    name: AGENTS[id].name,
    installed: isInstalled(id, connections.env),
    connected: false,
    state: "broken",
    mend: null,
    approveRecall: false,
    statusLine: false,
    heard,
    lastRequestAt,
    upstreams: [],
    faults: [],
  };
  try {
    const connection = connections.get(id);
    const { wanted, approveRecall, statusLine, applied } = connection;
    Object.assign(status, { connected: wanted, approveRecall, statusLine });
    if (!wanted && !applied.length) status.state = "disconnected";
    // A web proxy does no harm to an agent that goes direct.
    const draft = once(() => connections.draft(id, target, { approveRecall }, wanted ? undefined : []));
    const mismatch = mismatchOf(id, connection, connections.env, running, draft);
    if (mismatch) Object.assign(status, { faults: [mismatch.fault], mend: mismatch.mend });
    if (!wanted && !status.installed) return status;
    const { change, bypassesIn, knownFolders } = draft();
    const bypasses = [
      ...change.faults,
      ...(wanted ? bypassesIn(folder ? [folder] : (knownFolders() ?? projects)) : []),
    ];
    status.upstreams = change.upstreams;
    status.faults.push(...bypasses);
    if (wanted && !mismatch)
      status.state = running && bypasses.length ? "bypassed" : stateOf(connection, circumstances);
  } catch (error) {
    if (status.connected || !(error instanceof NoProvider)) status.faults.push(faultOf(error));
  }
  return status;
}

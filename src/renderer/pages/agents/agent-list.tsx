import "./agents.css";
import { sortBy } from "es-toolkit";
import { useEffect, useState } from "react";
import type { AgentStatus } from "../../../shared/api/agents.ts";
import { Badge, Button, Loaded, Switch } from "../../components/index.ts";
import { call, useGateway } from "../../lib/gateway.ts";
import { attempt } from "../../lib/toasts.ts";
import { useQuery } from "../../lib/use-query.ts";
import { AgentMode } from "./agent-mode.tsx";
import { ConnectDialog } from "./connect-dialog.tsx";
import { Faults } from "./faults.tsx";

const RECHECK_MS = 3000;

/** A switch for each agent, those that are installed first. */
export function AgentList({ withModes = false }: { withModes?: boolean }) {
  const query = useQuery("listAgents", undefined, { on: ["agents"] });
  const running = useGateway(({ connection }) => connection === "running");
  // Any program may change an agent's settings, and the gateway is not told.
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => document.hidden || query.reload(), RECHECK_MS);
    return () => clearInterval(timer);
  }, [running, query.reload]);
  return (
    <Loaded query={query}>
      {({ agents }) => (
        <ul className="agents" aria-label="Agents">
          {sortBy(agents, [({ installed }) => Number(!installed)]).map((agent) => (
            <AgentRow key={agent.id} agent={running ? agent : unreachable(agent)} withMode={withModes} />
          ))}
        </ul>
      )}
    </Loaded>
  );
}

const unreachable = (agent: AgentStatus): AgentStatus =>
  agent.connected ? { ...agent, state: "paused", mend: null, faults: [] } : agent;

function StateBadge({ agent: { state, installed } }: { agent: AgentStatus }) {
  if (state === "active") return <Badge tone="good">Connected</Badge>;
  if (state === "idle") return <Badge>Connected</Badge>;
  if (state === "waiting") return <Badge tone="accent">Waiting</Badge>;
  if (state === "paused") return <Badge tone="warn">Pith is stopped</Badge>;
  if (state === "bypassed") return <Badge tone="warn">Can go past Pith</Badge>;
  if (state === "broken") return <Badge tone="warn">Needs attention</Badge>;
  return <Badge>{installed ? "Found" : "Not found"}</Badge>;
}

function hintOf({ state, upstreams }: AgentStatus): string | undefined {
  if (state === "waiting") return "No request yet. Restart your agent if it is running.";
  if (state === "idle") return "No request since Pith started.";
  return state === "active" && upstreams.length ? `Its requests go on to ${upstreams.join(" and ")}.` : undefined;
}

function AgentRow({ agent, withMode }: { agent: AgentStatus; withMode: boolean }) {
  const [previewing, setPreviewing] = useState(false);
  const { id, name, state, connected, mend, faults } = agent;
  const hint = hintOf(agent);
  const disconnect = () =>
    attempt(call("disconnectAgent", { params: { id } }), `${name} is disconnected. Restart it if it is running.`);
  return (
    <li className="agent">
      <div className="heading">
        <div>
          <p className="row">
            <span className="strong">{name}</span>
            <StateBadge agent={agent} />
          </p>
          {hint && <p className="hint">{hint}</p>}
        </div>
        <div className="row">
          {mend && (
            <Button size="small" onClick={mend === "connect" ? () => setPreviewing(true) : disconnect}>
              {mend === "connect" ? "Connect again" : "Restore its settings"}
            </Button>
          )}
          {withMode && <AgentMode id={id} name={name} />}
          <Switch
            label={`Connect ${name}`}
            checked={connected}
            onChange={(on) => (on ? setPreviewing(true) : disconnect())}
          />
        </div>
      </div>
      {state !== "disconnected" && <Faults faults={faults} />}
      {previewing && <ConnectDialog agent={agent} onClose={() => setPreviewing(false)} />}
    </li>
  );
}

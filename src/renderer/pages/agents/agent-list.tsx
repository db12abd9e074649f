import "./agents.css";
import { sortBy } from "es-toolkit";
import { useState } from "react";
import type { AgentStatus } from "../../../shared/api/agents.ts";
import { Badge, Button, Loaded, Switch } from "../../components/index.ts";
import { call } from "../../lib/gateway.ts";
import { attempt } from "../../lib/toasts.ts";
import { useQuery } from "../../lib/use-query.ts";
import { AgentMode } from "./agent-mode.tsx";
import { ConnectDialog } from "./connect-dialog.tsx";
import { Faults } from "./faults.tsx";

/** A switch for each agent, those that are installed first. */
export function AgentList({ withModes = false }: { withModes?: boolean }) {
  const query = useQuery("listAgents", undefined, { on: ["agents"] });
  return (
    <Loaded query={query}>
      {({ agents }) => (
        <ul className="agents" aria-label="Agents">
          {sortBy(agents, [({ installed }) => Number(!installed)]).map((agent) => (
            <AgentRow key={agent.id} agent={agent} withMode={withModes} />
          ))}
        </ul>
      )}
    </Loaded>
  );
}

function StateBadge({ agent: { state, installed } }: { agent: AgentStatus }) {
  if (state === "active") return <Badge tone="good">Connected</Badge>;
  if (state === "waiting") return <Badge tone="accent">Waiting</Badge>;
  if (state === "broken") return <Badge tone="warn">Needs attention</Badge>;
  return <Badge>{installed ? "Found" : "Not found"}</Badge>;
}

function hintOf({ state, name, upstreams }: AgentStatus): string | undefined {
  if (state === "waiting") return `Restart your agent: ${name} reads its settings when it starts.`;
  return state === "active" && upstreams.length ? `Its requests go on to ${upstreams.join(" and ")}.` : undefined;
}

function AgentRow({ agent, withMode }: { agent: AgentStatus; withMode: boolean }) {
  const [previewing, setPreviewing] = useState(false);
  const { id, name, state, connected, faults } = agent;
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
          {state === "broken" && (
            <Button size="small" onClick={connected ? () => setPreviewing(true) : disconnect}>
              {connected ? "Connect again" : "Restore its settings"}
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

import { FolderOpen, RotateCw, Unplug } from "lucide-react";
import { type SubmitEvent, useState } from "react";
import type { Bridge } from "../../shared/bridge.ts";
import { Button, Card, EmptyState } from "../components/index.ts";
import { useGateway } from "../lib/gateway.ts";
import { attempt } from "../lib/toasts.ts";
import { bridge } from "../lib/transport.ts";

export function GatewayDown() {
  const problem = useGateway(({ desktop }) => desktop?.problem);
  return (
    <div role="alert">
      <Card flush>
        <EmptyState icon={Unplug} title="The gateway is not running" action={bridge && <Remedies bridge={bridge} />}>
          {problem ?? (
            <>
              Connected agents cannot reach their providers. Start it again with <code>pith serve</code> or open the
              desktop app; this page reconnects by itself.
            </>
          )}
        </EmptyState>
      </Card>
    </div>
  );
}

function Remedies({ bridge }: { bridge: Bridge }) {
  const [port, setPort] = useState("");
  function retry(event: SubmitEvent) {
    event.preventDefault();
    attempt(bridge.retryGateway(port ? Number(port) : undefined));
  }
  return (
    <form className="row" onSubmit={retry}>
      <input
        type="number"
        className="port-input"
        min={1}
        max={65_535}
        aria-label="Another port"
        placeholder="Another port"
        value={port}
        onChange={(event) => setPort(event.target.value)}
      />
      <Button type="submit" variant="primary" icon={RotateCw}>
        Try again
      </Button>
      <Button icon={FolderOpen} onClick={() => attempt(bridge.openLogs())}>
        Open the logs
      </Button>
    </form>
  );
}

import "./agents.css";
import { useState } from "react";
import { NAMED_AGENTS } from "../../../shared/agents.ts";
import { Card, CopyButton, Segmented } from "../../components/index.ts";
import { useGatewayUrl } from "../../lib/gateway.ts";
import { AgentMode } from "./agent-mode.tsx";
import { CLIENTS } from "./snippets.ts";

export function OtherClients({ withModes = false }: { withModes?: boolean }) {
  const url = useGatewayUrl();
  const [chosen, setChosen] = useState(CLIENTS[0].value);
  const { value, label, snippets } = CLIENTS.find((client) => client.value === chosen) ?? CLIENTS[0];
  return (
    <Card
      className="other-clients"
      title="Other clients"
      description="These need only a base URL. Pith cannot take it out again, so they work only while Pith runs."
    >
      <div className="row spread">
        <Segmented label="Client" value={chosen} options={CLIENTS} onChange={setChosen} />
        {withModes && value in NAMED_AGENTS && <AgentMode id={value} name={label} />}
      </div>
      {snippets(url).map(({ where, text }) => (
        <div key={text} className="field">
          <p className="hint">{where}:</p>
          <p className="code-block code-line">
            <code>{text}</code>
            <CopyButton text={text} label={`Copy ${text}`} />
          </p>
        </div>
      ))}
    </Card>
  );
}

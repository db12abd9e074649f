import { useState } from "react";
import { Button, Card, CopyButton, Loaded } from "../../components/index.ts";
import { useGatewayUrl } from "../../lib/gateway.ts";
import { useQuery } from "../../lib/use-query.ts";

export function SecretCard() {
  const query = useQuery("getSecret");
  const url = useGatewayUrl();
  const [shown, setShown] = useState(false);
  return (
    <Card
      title="Pith's secret"
      description="A provider's key is spent only for a caller that shows this. Connected agents and pith run have it already."
      actions={<Button onClick={() => setShown(!shown)}>{shown ? "Hide" : "Show"}</Button>}
    >
      <Loaded query={query}>
        {({ secret }) =>
          [
            { name: "the secret", how: "In a client that you set up by hand, give it as the API key", text: secret },
            {
              name: "the base URL",
              how: "To keep the client's own key, send it in the header x-pith-secret, or in the base URL (OpenAI's adds /v1)",
              text: `${url}/secret/${secret}`,
            },
          ].map(({ name, how, text }) => (
            <div key={name} className="field">
              <p className="hint">{how}:</p>
              <p className="code-block code-line">
                <code>{shown ? text : text.replace(secret, "•".repeat(16))}</code>
                <CopyButton text={text} label={`Copy ${name}`} />
              </p>
            </div>
          ))
        }
      </Loaded>
    </Card>
  );
}

import { Plus, Route } from "lucide-react";
import { useState } from "react";
import type { OutputOf } from "../../../shared/api/endpoints.ts";
import type { Provider } from "../../../shared/provider.ts";
import { Button, Card, EmptyState, Loaded, PageHeader } from "../../components/index.ts";
import { type Query, useQuery } from "../../lib/use-query.ts";
import { ProviderDialog } from "./provider-dialog.tsx";
import { ProviderRow } from "./provider-row.tsx";
import { RoutingCard } from "./routing-card.tsx";
import { RoutingDialog } from "./routing-dialog.tsx";
import { SecretCard } from "./secret-card.tsx";
import "./routing.css";

export default function Routing() {
  const query = useQuery("listProviders", undefined, { on: ["routing", "gateway"] });
  const routing = useQuery("listRoutingCombos", undefined, { on: ["routing", "combos", "settings"] });
  const [adding, setAdding] = useState(false);
  return (
    <>
      <PageHeader title="Routing" description="Send a model to another provider, or fall back when one is busy." />
      <Loaded query={query}>
        {({ providers }) => (
          <>
            <Card
              flush
              title="Providers"
              description="Your agent's own key or login goes only to its default upstream. A provider that you add gets only its own key."
              actions={
                <Button icon={Plus} onClick={() => setAdding(true)}>
                  Add provider
                </Button>
              }
            >
              <ul className="providers">
                {providers.map((provider) => (
                  <ProviderRow key={provider.id} provider={provider} combos={routing.data?.combos ?? []} />
                ))}
              </ul>
            </Card>
            {adding && <ProviderDialog onClose={() => setAdding(false)} />}
            <RoutingCombos providers={providers} query={routing} />
            <SecretCard />
          </>
        )}
      </Loaded>
    </>
  );
}

function RoutingCombos({
  providers,
  query,
}: {
  providers: readonly Provider[];
  query: Query<OutputOf<"listRoutingCombos">>;
}) {
  const pipelines = useQuery("listCombos", undefined, { on: ["combos"] }).data?.combos ?? [];
  const [creating, setCreating] = useState(false);
  return (
    <Loaded query={query}>
      {({ combos }) => (
        <>
          <div className="heading routing-heading">
            <div>
              <h2>Routing combos</h2>
              <p className="hint">
                Use a combo's name as the model. A conversation stays on the target that holds its cache.
              </p>
            </div>
            <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
              New routing combo
            </Button>
          </div>
          {combos.map((combo) => (
            <RoutingCard key={combo.id} combo={combo} choices={{ providers, combos }} pipelines={pipelines} />
          ))}
          {!combos.length && (
            <Card>
              <EmptyState icon={Route} title="No routing combos yet">
                List a few models under one name, and Pith moves to the next when one is rate-limited or down.
              </EmptyState>
            </Card>
          )}
          {creating && <RoutingDialog choices={{ providers, combos }} onClose={() => setCreating(false)} />}
        </>
      )}
    </Loaded>
  );
}

import { uniq } from "es-toolkit";
import { Pencil } from "lucide-react";
import { useState } from "react";
import type { OutputOf } from "../../../shared/api/endpoints.ts";
import { DIALECT_GUIDE, dialectsOf, type Provider } from "../../../shared/provider.ts";
import type { RoutingView } from "../../../shared/routing-combo.ts";
import { Badge, Banner, Button, DeleteButton } from "../../components/index.ts";
import { call } from "../../lib/gateway.ts";
import { attempt } from "../../lib/toasts.ts";
import { ProviderDialog } from "./provider-dialog.tsx";
import { targetedBy, UsableBy } from "./targets.tsx";

const TONES = { ok: "good", unsure: "warn", failed: "bad" } as const;

function KeyBadge({ provider: { builtIn, hasKey, keyEnv } }: { provider: Provider }) {
  if (builtIn) return <Badge>Default upstream</Badge>;
  if (keyEnv && !hasKey) return <Badge tone="warn">{keyEnv} is not set</Badge>;
  return hasKey ? <Badge tone="good">{keyEnv ?? "Key stored"}</Badge> : <Badge>No key</Badge>;
}

export function ProviderRow({ provider, combos }: { provider: Provider; combos: readonly RoutingView[] }) {
  const [editing, setEditing] = useState(false);
  const [tested, setTested] = useState<OutputOf<"testProvider"> | "running">();
  const { id } = provider;
  const users = combos.filter(({ models }) =>
    models.some((target) => target.kind === "model" && target.providerId === id),
  );
  function close() {
    setEditing(false);
    setTested(undefined);
  }
  async function test() {
    setTested("running");
    setTested(await attempt(call("testProvider", { params: { id } })));
  }
  return (
    <li className="provider">
      <div className="heading">
        <div>
          <p className="row">
            <span className="strong">{id}</span>
            <KeyBadge provider={provider} />
          </p>
          <p className="hint">
            {uniq(Object.values(provider.urls).map((url) => new URL(url).host)).join(", ")} ·{" "}
            <UsableBy dialects={dialectsOf(provider)} />
          </p>
        </div>
        <div className="row">
          {!provider.builtIn && (
            <>
              <Button variant="quiet" icon={Pencil} aria-label={`Edit ${id}`} onClick={() => setEditing(true)} />
              <DeleteButton
                name={id}
                uses={targetedBy(users.map(({ name }) => name))}
                onDelete={() => call("deleteProvider", { params: { id } })}
              >
                A key that is stored for it is deleted too.
              </DeleteButton>
            </>
          )}
          <Button size="small" aria-label={`Test ${id}`} onClick={test}>
            {tested === "running" ? "Testing…" : "Test"}
          </Button>
        </div>
      </div>
      {tested !== "running" &&
        tested?.results.map(({ dialect, verdict, message }) => (
          <Banner key={dialect} tone={TONES[verdict]} title={`${DIALECT_GUIDE[dialect].label}:`}>
            {message}
          </Banner>
        ))}
      {editing && <ProviderDialog provider={provider} onClose={close} />}
    </li>
  );
}

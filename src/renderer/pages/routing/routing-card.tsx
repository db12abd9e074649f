import { Pencil } from "lucide-react";
import { useState } from "react";
import type { CompressionCombo } from "../../../shared/combo.ts";
import type { RoutingView } from "../../../shared/routing-combo.ts";
import { Badge, Banner, Button, Card, CopyButton, DeleteButton, Field, Switch } from "../../components/index.ts";
import "../../components/ordered-list.css";
import { call } from "../../lib/gateway.ts";
import { attempt } from "../../lib/toasts.ts";
import { AssignedCombo, ModeOverride } from "./overrides.tsx";
import { RoutingDialog } from "./routing-dialog.tsx";
import { type Choices, dialectsOfTarget, targetedBy, UsableBy } from "./targets.tsx";

interface RoutingCardProps {
  combo: RoutingView;
  choices: Choices;
  pipelines: readonly CompressionCombo[];
}

export function RoutingCard({ combo, choices, pipelines }: RoutingCardProps) {
  const [editing, setEditing] = useState(false);
  const { name } = combo;
  const params = { id: combo.id };
  const actions = (
    <>
      <Switch
        label={`Serve ${name}`}
        checked={combo.isActive}
        onChange={(isActive) => attempt(call("updateRoutingCombo", { params, body: { isActive } }))}
      />
      <CopyButton text={name} label={`Copy the model name ${name}`} />
      <Button variant="quiet" icon={Pencil} aria-label={`Edit ${name}`} onClick={() => setEditing(true)} />
      <DeleteButton name={name} uses={targetedBy(combo.usedBy)} onDelete={() => call("deleteRoutingCombo", { params })}>
        Requests for this model will go to the default upstream under the same name.
      </DeleteButton>
    </>
  );
  return (
    <Card title={name} description={combo.description} actions={actions}>
      {combo.warnings.map((warning) => (
        <Banner key={warning} tone="warn">
          {warning}
        </Banner>
      ))}
      <ol className="ordered-list" aria-label={`Targets of ${name}`}>
        {combo.models.map((target) => (
          <li key={target.id}>
            <div className="row spread grow">
              <p className="row">
                <code>{target.kind === "model" ? target.model : `combo/${target.comboName}`}</code>
                {target.kind === "model" && !target.providerId && <Badge>Default upstream</Badge>}
              </p>
              <UsableBy dialects={dialectsOfTarget(target, choices)} />
            </div>
          </li>
        ))}
      </ol>
      <div className="columns">
        <Field label="Compression combo">
          <AssignedCombo routing={combo} combos={pipelines} />
        </Field>
        <Field
          label="Mode override"
          hint={combo.mode && combo.compressionComboId && "The compression combo outranks it."}
        >
          <ModeOverride routing={combo} />
        </Field>
      </div>
      <p className="hint">
        Its requests run {combo.plan.label}
        {combo.plan.styles.some(({ added }) => added) && ", with terse replies"}
        {combo.plan.source !== "routing-override" && ", unless the agent or project has a mode of its own"}.
      </p>
      {editing && <RoutingDialog combo={combo} choices={choices} onClose={() => setEditing(false)} />}
    </Card>
  );
}

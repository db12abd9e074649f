import { Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import type { CompressionCombo } from "../../../shared/combo.ts";
import type { RoutingView } from "../../../shared/routing-combo.ts";
import { Banner, Button, Card, ConfirmDialog, CopyButton, Field, Switch } from "../../components/index.ts";
import "../../components/ordered-list.css";
import { call } from "../../lib/gateway.ts";
import { attempt } from "../../lib/toasts.ts";
import { AssignedCombo, ModeOverride } from "./overrides.tsx";
import { RoutingDialog } from "./routing-dialog.tsx";
import { type Choices, dialectsOfTarget, UsableBy } from "./targets.tsx";

interface RoutingCardProps {
  combo: RoutingView;
  choices: Choices;
  pipelines: readonly CompressionCombo[];
}

export function RoutingCard({ combo, choices, pipelines }: RoutingCardProps) {
  const [dialog, setDialog] = useState<"edit" | "delete">();
  const close = () => setDialog(undefined);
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
      <Button variant="quiet" icon={Pencil} aria-label={`Edit ${name}`} onClick={() => setDialog("edit")} />
      <Button variant="quiet" icon={Trash2} aria-label={`Delete ${name}`} onClick={() => setDialog("delete")} />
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
              <code>{target.kind === "model" ? target.model : `combo/${target.comboName}`}</code>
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
      {dialog === "edit" && <RoutingDialog combo={combo} choices={choices} onClose={close} />}
      <ConfirmDialog
        open={dialog === "delete"}
        title={`Delete ${name}?`}
        confirmLabel="Delete"
        onConfirm={() => attempt(call("deleteRoutingCombo", { params }))}
        onClose={close}
      >
        <p>Requests for this model will go to the default upstream under the same name.</p>
      </ConfirmDialog>
    </Card>
  );
}

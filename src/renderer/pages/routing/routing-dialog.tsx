import { uniqBy } from "es-toolkit";
import { Plus } from "lucide-react";
import { useState } from "react";
import { type ComboTarget, modelAt, type RoutingView } from "../../../shared/routing-combo.ts";
import { Button, Field, FormDialog, OrderedList, Select } from "../../components/index.ts";
import { call } from "../../lib/gateway.ts";
import { type Choices, dialectsOfTarget, UsableBy } from "./targets.tsx";

/** No provider's id has a space. */
const OTHER_COMBO = "other combo";

function targetOf(source: string, name: string): ComboTarget {
  if (source === OTHER_COMBO) return { kind: "combo-ref", comboName: name };
  return { kind: "model", model: source ? `${source}/${name}` : name, providerId: source || null };
}

function partsOf(target: ComboTarget): { source: string; name: string } {
  if (target.kind === "combo-ref") return { source: OTHER_COMBO, name: target.comboName };
  const { providerId = "", model } = modelAt(target);
  return { source: providerId, name: model };
}

/** Edits a routing combo, or creates one. */
export function RoutingDialog({ combo, choices, onClose }: { combo?: RoutingView; choices: Choices; onClose(): void }) {
  const blank = targetOf((choices.providers.find(({ builtIn }) => !builtIn) ?? choices.providers[0])?.id ?? "", "");
  const [name, setName] = useState(combo?.name ?? "");
  const [description, setDescription] = useState(combo?.description ?? "");
  const [models, setModels] = useState(combo?.models.length ? combo.models : [blank]);
  const body = { name, description, models };
  const save = () =>
    combo ? call("updateRoutingCombo", { params: { id: combo.id }, body }) : call("createRoutingCombo", { body });
  const sources = [
    ...choices.providers.map(({ id }) => ({ value: id, label: id })),
    { value: "", label: "The agent's default upstream" },
    { value: OTHER_COMBO, label: "Another combo" },
  ];

  return (
    <FormDialog title={combo ? `Edit ${combo.name}` : "New routing combo"} size="wide" onSave={save} onClose={onClose}>
      <div className="columns">
        <Field label="Name" hint="Your agent sends this as the model.">
          <input
            name="name"
            required
            spellCheck={false}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        </Field>
        <Field label="Description" hint="Optional.">
          <input name="description" value={description} onChange={(event) => setDescription(event.target.value)} />
        </Field>
      </div>
      <OrderedList noun="target" items={models} onChange={setModels}>
        {(target, replace, place, index) => {
          const parts = partsOf(target);
          return (
            <>
              <Select
                label={`Provider of ${place}`}
                value={parts.source}
                options={uniqBy([...sources, { value: parts.source, label: parts.source }], ({ value }) => value)}
                onChange={(source) => replace(targetOf(source, parts.name))}
              />
              <input
                name={`models.${index}`}
                required
                className="grow"
                spellCheck={false}
                aria-label={`Model of ${place}`}
                placeholder={target.kind === "model" ? "Model" : "Combo name"}
                value={parts.name}
                onChange={(event) => replace(targetOf(parts.source, event.target.value))}
              />
              <p className="target-agents">
                <UsableBy dialects={dialectsOfTarget(target, choices)} />
              </p>
            </>
          );
        }}
      </OrderedList>
      <div className="row">
        <Button icon={Plus} onClick={() => setModels([...models, blank])}>
          Add target
        </Button>
        <p className="hint">The next target is tried after a failed connection, a 429 or a 5xx.</p>
      </div>
    </FormDialog>
  );
}

import { Pencil, Plus, Trash2 } from "lucide-react";
import { type SubmitEvent, useId, useState } from "react";
import type { PriceOverride } from "../../../shared/settings/gateway.ts";
import { Button, Card, type Column, Dialog, Field, Table } from "../../components/index.ts";
import { UNKNOWN } from "../../lib/format.ts";
import type { SectionProps } from "./section.ts";

const FIGURES = [
  { key: "input", label: "Input" },
  { key: "output", label: "Output" },
  { key: "cacheRead", label: "Cache read" },
  { key: "cacheWrite", label: "Cache write" },
  { key: "contextWindow", label: "Context window" },
] as const;

export function Prices({ settings: { prices }, save }: SectionProps) {
  const [editing, setEditing] = useState<Partial<PriceOverride>>();
  const without = (...models: (string | undefined)[]) => prices.filter(({ model }) => !models.includes(model));

  const columns: Column<PriceOverride>[] = [
    { header: "Model", cell: ({ model }) => <code>{model}</code> },
    ...FIGURES.map(({ key, label }) => ({
      header: label,
      numeric: true,
      cell: (price: PriceOverride) => price[key]?.toLocaleString("en-US", { maximumFractionDigits: 6 }) ?? UNKNOWN,
    })),
    {
      header: "Actions",
      hideHeader: true,
      numeric: true,
      cell: (price) => (
        <>
          <Button
            variant="quiet"
            size="small"
            icon={Pencil}
            aria-label={`Edit ${price.model}`}
            onClick={() => setEditing(price)}
          />
          <Button
            variant="quiet"
            size="small"
            icon={Trash2}
            aria-label={`Remove ${price.model}`}
            onClick={() => save({ prices: without(price.model) })}
          />
        </>
      ),
    },
  ];
  return (
    <Card
      title="Prices"
      description="Pith ships with a price table. Your own prices, in US dollars per million tokens, outrank it."
      actions={
        <Button icon={Plus} onClick={() => setEditing({})}>
          Add a price
        </Button>
      }
    >
      {prices.length > 0 && <Table label="Your prices" columns={columns} rows={prices} rowKey={({ model }) => model} />}
      {editing && (
        <PriceDialog
          price={editing}
          onSave={(price) => save({ prices: [...without(editing.model, price.model), price] })}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Card>
  );
}

interface PriceDialogProps {
  price: Partial<PriceOverride>;
  onSave(price: PriceOverride): Promise<boolean>;
  onClose(): void;
}

function PriceDialog({ price, onSave, onClose }: PriceDialogProps) {
  const formId = useId();
  async function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const figures = FIGURES.filter(({ key }) => form.get(key)).map(({ key }) => [key, Number(form.get(key))]);
    if (await onSave({ model: String(form.get("model")).trim(), ...Object.fromEntries(figures) })) onClose();
  }
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" form={formId} variant="primary">
        Save
      </Button>
    </>
  );
  return (
    <Dialog title={price.model ? "Edit a price" : "Add a price"} actions={actions} onClose={onClose}>
      <form id={formId} className="price-form" onSubmit={submit}>
        <Field label="Model">
          <input name="model" required spellCheck={false} defaultValue={price.model} />
        </Field>
        {FIGURES.map(({ key, label }) => (
          <Field key={key} label={label}>
            <input
              name={key}
              type="number"
              min={0}
              step="any"
              required={key === "input"}
              placeholder={key === "input" ? "" : "optional"}
              defaultValue={price[key]}
            />
          </Field>
        ))}
      </form>
      <p className="hint">US dollars per million tokens. Cache prices left out follow the input price.</p>
    </Dialog>
  );
}

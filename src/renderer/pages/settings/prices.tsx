import { Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import type { PriceOverride } from "../../../shared/settings/gateway.ts";
import { Button, Card, type Column, Field, FormDialog, Table } from "../../components/index.ts";
import { UNKNOWN } from "../../lib/format.ts";
import { call } from "../../lib/gateway.ts";
import type { SectionProps } from "./section.ts";

const FIGURES = [
  { key: "input", label: "Input" },
  { key: "output", label: "Output" },
  { key: "cacheRead", label: "Cache read" },
  { key: "cacheWrite", label: "Cache write" },
  { key: "cacheWriteHour", label: "One-hour write" },
  { key: "contextWindow", label: "Context window" },
] as const;

export function Prices({ settings: { prices }, save, reload }: SectionProps & { reload(): Promise<void> }) {
  const [editing, setEditing] = useState<Partial<PriceOverride>>();
  const without = (gone?: string) => prices.filter(({ model }) => model !== gone);
  async function keep(price: PriceOverride) {
    const others = without(editing?.model);
    const twin = others.find(({ model }) => model.toLowerCase() === price.model.toLowerCase());
    if (twin) throw new Error(`${twin.model} already has a price. Edit that one, or remove it first.`);
    await call("putGatewaySettings", { body: { prices: [...others, price] } });
    await reload();
  }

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
      {editing && <PriceDialog price={editing} onSave={keep} onClose={() => setEditing(undefined)} />}
    </Card>
  );
}

interface PriceDialogProps {
  price: Partial<PriceOverride>;
  onSave(price: PriceOverride): Promise<unknown>;
  onClose(): void;
}

function PriceDialog({ price, onSave, onClose }: PriceDialogProps) {
  function save(form: FormData) {
    const figures = FIGURES.filter(({ key }) => form.get(key)).map(({ key }) => [key, Number(form.get(key))]);
    return onSave({ model: String(form.get("model")).trim(), ...Object.fromEntries(figures) });
  }
  return (
    <FormDialog title={price.model ? "Edit a price" : "Add a price"} onSave={save} onClose={onClose}>
      <div className="price-form">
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
      </div>
      <p className="hint">
        US dollars per million tokens. Cache prices left out follow the input price. A price also covers its model's
        dated ids.
      </p>
    </FormDialog>
  );
}

import { useState } from "react";
import type { CompressionCombo } from "../../../shared/combo.ts";
import { LEVELS, type Level } from "../../../shared/settings/modes.ts";
import { DEFAULT_PIPELINE } from "../../../shared/settings/pipeline.ts";
import { Field, FormDialog, Select, SettingRow, Switch } from "../../components/index.ts";
import { call } from "../../lib/gateway.ts";
import { optionsOf } from "../../lib/names.ts";
import { PipelineEditor } from "./pipeline-editor.tsx";

/** Edits a combo, or creates one. */
export function ComboDialog({ combo, onClose }: { combo?: CompressionCombo; onClose(): void }) {
  const [name, setName] = useState(combo?.name ?? "");
  const [description, setDescription] = useState(combo?.description ?? "");
  const [pipeline, setPipeline] = useState(combo?.pipeline ?? DEFAULT_PIPELINE);
  const [packs, setPacks] = useState(combo?.languagePacks.join(", ") ?? "en");
  const [terse, setTerse] = useState<Level | "off">(combo?.outputMode ? combo.outputModeIntensity : "off");
  const [isDefault, setDefault] = useState(combo?.isDefault ?? false);

  function save() {
    const replies = terse === "off" ? { outputMode: false } : { outputMode: true, outputModeIntensity: terse };
    const body = { name, description, pipeline, isDefault, languagePacks: packs.match(/[^\s,]+/g) ?? [], ...replies };
    return combo ? call("updateCombo", { params: { id: combo.id }, body }) : call("createCombo", { body });
  }

  return (
    <FormDialog title={combo ? `Edit ${combo.name}` : "New combo"} size="wide" onSave={save} onClose={onClose}>
      <div className="columns">
        <Field label="Name">
          <input name="name" required maxLength={120} value={name} onChange={(event) => setName(event.target.value)} />
        </Field>
        <Field label="Description">
          <input
            name="description"
            maxLength={1000}
            value={description}
            onChange={(event) => setDescription(event.target.value)}
          />
        </Field>
      </div>
      <PipelineEditor steps={pipeline} onChange={setPipeline} />
      <SettingRow label="Default combo" hint="Mode Stacked runs it until you change the stacked pipeline.">
        <Switch label="Default combo" checked={isDefault} disabled={combo?.isDefault} onChange={setDefault} />
      </SettingRow>
      <SettingRow
        label="Language packs"
        hint="Codes such as en, es. With one besides English, styles follow your language where it runs as the default or for a routing combo."
      >
        <input
          name="languagePacks"
          aria-label="Language packs"
          value={packs}
          onChange={(event) => setPacks(event.target.value)}
        />
      </SettingRow>
      <SettingRow label="Terse replies" hint="Used when it runs as the default or for a routing combo.">
        <Select
          label="Terse replies"
          value={terse}
          options={optionsOf(["off", ...LEVELS] as const)}
          onChange={setTerse}
        />
      </SettingRow>
    </FormDialog>
  );
}

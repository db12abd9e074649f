import { pickBy } from "es-toolkit";
import { useState } from "react";
import { speakersOf } from "../../../shared/agents.ts";
import { DIALECT_GUIDE, PROVIDER_PRESETS, type Provider, type ProviderFields } from "../../../shared/provider.ts";
import { DIALECT_IDS } from "../../../shared/record.ts";
import { Field, FormDialog, Segmented, Select } from "../../components/index.ts";
import { call } from "../../lib/gateway.ts";

const KEY_SOURCES = [
  { value: "stored", label: "Stored key" },
  { value: "variable", label: "Environment variable" },
  { value: "none", label: "No key" },
] as const;
type KeySource = (typeof KEY_SOURCES)[number]["value"];

const CUSTOM = "Custom";

/** Edits a provider, or adds one. */
export function ProviderDialog({ provider, onClose }: { provider?: Provider; onClose(): void }) {
  const savedSource = provider && (provider.keyEnv ? "variable" : provider.hasKey ? "stored" : "none");
  const [preset, setPreset] = useState(CUSTOM);
  const [draft, setDraft] = useState<ProviderFields>(provider ?? { id: "", urls: {} });
  const [source, setSource] = useState<KeySource>(savedSource ?? "stored");
  const change = (fields: Partial<ProviderFields>) => setDraft({ ...draft, ...fields });

  function applyPreset(label: string) {
    const chosen = PROVIDER_PRESETS.find((candidate) => candidate.label === label);
    setPreset(label);
    // What was typed as one provider's key must not be saved for another.
    setDraft(chosen ?? { id: "", urls: {} });
    setSource(chosen && !chosen.keyEnv ? "none" : "stored");
  }

  function save() {
    const keys = { stored: { key: draft.key || undefined }, variable: { keyEnv: draft.keyEnv }, none: { key: null } };
    const body = { urls: pickBy(draft.urls, Boolean), ...keys[source] };
    const { id } = draft;
    return provider
      ? call("updateProvider", { params: { id }, body })
      : call("createProvider", { body: { id, ...body } });
  }

  return (
    <FormDialog
      title={provider ? `Edit ${provider.id}` : "Add a provider"}
      size="wide"
      deletes={savedSource === "stored" && source !== "stored" ? "the stored key" : undefined}
      onSave={save}
      onClose={onClose}
    >
      {!provider && (
        <div className="columns">
          <Field label="Preset" hint="Fills in the addresses.">
            <Select
              label="Preset"
              value={preset}
              options={[CUSTOM, ...PROVIDER_PRESETS.map(({ label }) => label)]}
              onChange={applyPreset}
            />
          </Field>
          <Field label="Name" hint={`Select it with the model ${draft.id || "name"}/…`}>
            <input
              name="id"
              required
              spellCheck={false}
              value={draft.id}
              onChange={({ target }) => change({ id: target.value })}
            />
          </Field>
        </div>
      )}
      <fieldset name="urls" aria-label="Addresses" className="columns provider-urls">
        {DIALECT_IDS.map((dialect) => {
          const { label, base } = DIALECT_GUIDE[dialect];
          return (
            <Field key={dialect} label={label} hint={`Base URL, ${base}. For ${speakersOf(dialect).join(", ")}.`}>
              <input
                name={`urls.${dialect}`}
                type="url"
                placeholder="Empty if it has none"
                value={draft.urls[dialect] ?? ""}
                onChange={({ target }) => change({ urls: { ...draft.urls, [dialect]: target.value } })}
              />
            </Field>
          );
        })}
      </fieldset>
      <div className="row">
        <Segmented label="Where the key comes from" value={source} options={KEY_SOURCES} onChange={setSource} />
      </div>
      {source === "stored" && (
        <Field label="API key" hint="Kept in a file that only you can read, and never shown again.">
          <input
            name="key"
            type="password"
            autoComplete="off"
            required={savedSource !== "stored"}
            placeholder={savedSource === "stored" ? "Leave empty to keep the stored key" : undefined}
            value={draft.key ?? ""}
            onChange={({ target }) => change({ key: target.value })}
          />
        </Field>
      )}
      {source === "variable" && (
        <Field label="Variable name" hint="Read from the environment that Pith started in.">
          <input
            name="keyEnv"
            required
            value={draft.keyEnv ?? ""}
            onChange={({ target }) => change({ keyEnv: target.value })}
          />
        </Field>
      )}
    </FormDialog>
  );
}

import { Card, NumberField, Segmented, SettingRow, Switch, TextField } from "../../components/index.ts";
import { useSettings } from "../../lib/settings.ts";
import { ModelTest } from "./model-test.tsx";

const PUBLISHED_MODEL = "ldenoue/llmlingua-2-bert-base-multilingual-cased-meetingbank";

const ENGINES = [
  {
    value: "heuristic",
    label: "Heuristic",
    hint: "Drops whole sentences that have little to do with the current work.",
  },
  { value: "slm", label: "Local model", hint: "Drops the words that a classifier on this computer ranks lowest." },
] as const;

export function UltraEngine() {
  const { settings, update } = useSettings();
  const { ultra, ultraSlmPrewarm } = settings;
  // A path alone selects the model too.
  const engine = ultra.modelPath ? "slm" : settings.ultraEngine;
  const choose = (ultraEngine: typeof engine) =>
    update(ultraEngine === "slm" ? { ultraEngine } : { ultraEngine, ultra: { modelPath: null } });
  return (
    <Card title="Ultra" description="How Ultra prunes the assistant's old messages.">
      <SettingRow label="Engine" hint={ENGINES.find(({ value }) => value === engine)?.hint}>
        <Segmented label="Ultra engine" value={engine} options={ENGINES} onChange={choose} />
      </SettingRow>
      <SettingRow label="Prose kept">
        <NumberField
          label="Prose kept"
          unit="%"
          min={0}
          max={100}
          value={Math.round(ultra.compressionRate * 100)}
          onCommit={(percent) => update({ ultra: { compressionRate: percent / 100 } })}
        />
      </SettingRow>
      {engine === "slm" && (
        <>
          <SettingRow
            label="Model folder"
            hint={
              <>
                An LLMLingua-2 classifier in ONNX form, such as <code>{PUBLISHED_MODEL}</code> on Hugging Face. Download
                its <code>onnx/model_quantized.onnx</code>, <code>tokenizer.json</code> and{" "}
                <code>tokenizer_config.json</code>. Pith has not been run with published weights, so test it first.
              </>
            }
          >
            <TextField
              label="Model folder"
              className="model-folder"
              placeholder="An absolute path"
              value={ultra.modelPath ?? ""}
              onCommit={(path) => update({ ultraEngine: "slm", ultra: { modelPath: path.trim() || null } })}
            />
          </SettingRow>
          <SettingRow label="Time limit" hint="Past it, or with no model, the heuristic runs and the request says so.">
            <NumberField
              label="Time limit"
              unit="ms"
              min={1}
              value={ultra.modelTimeoutMs}
              onCommit={(modelTimeoutMs) => update({ ultra: { modelTimeoutMs } })}
            />
          </SettingRow>
          <SettingRow label="Load at start" hint="Otherwise loading counts against the first checkpoint's time limit.">
            <Switch
              label="Load at start"
              checked={ultraSlmPrewarm}
              onChange={(ultraSlmPrewarm) => update({ ultraSlmPrewarm })}
            />
          </SettingRow>
          <ModelTest key={ultra.modelPath} modelPath={ultra.modelPath} />
        </>
      )}
    </Card>
  );
}

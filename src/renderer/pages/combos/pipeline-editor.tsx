import { Plus } from "lucide-react";
import { ENGINE_IDS, type EngineId, LEVELS } from "../../../shared/settings/modes.ts";
import type { PipelineStep } from "../../../shared/settings/pipeline.ts";
import { rtkIntensitySchema } from "../../../shared/settings/rtk.ts";
import { Badge, Button, OrderedList, Select } from "../../components/index.ts";
import { engineName, optionsOf } from "../../lib/names.ts";

const ENGINES: Record<EngineId, { does: string; intensities: readonly string[] }> = {
  lite: { does: "Drops padding and second copies", intensities: [] },
  rtk: { does: "Filters command output", intensities: rtkIntensitySchema.options },
  caveman: { does: "Condenses prose", intensities: LEVELS },
  balanced: { does: "Summarises long-unused results between tasks", intensities: [] },
  aggressive: { does: "Summarises old results, also within a task", intensities: ["standard", "ultra"] },
  ultra: { does: "Prunes old messages and code", intensities: [] },
};
const ENGINE_OPTIONS = ENGINE_IDS.map((value) => ({ value, label: engineName(value) }));

export const describePipeline = (steps: readonly PipelineStep[]): string =>
  steps.map(({ engine, intensity }) => engineName(engine) + (intensity ? ` (${intensity})` : "")).join(" → ");

export function PipelineEditor({ steps, onChange }: { steps: PipelineStep[]; onChange(steps: PipelineStep[]): void }) {
  const unused = ENGINE_IDS.find((id) => steps.every(({ engine }) => engine !== id));
  return (
    <>
      <OrderedList noun="step" items={steps} onChange={onChange}>
        {(step, replace, name) => {
          const { does, intensities } = ENGINES[step.engine];
          return (
            <>
              <Select
                label={`Engine of ${name}`}
                value={step.engine}
                options={ENGINE_OPTIONS}
                onChange={(engine) => replace({ engine })}
              />
              {intensities.length > 0 && (
                <Select
                  label={`Intensity of ${name}`}
                  value={step.intensity ?? ""}
                  options={[
                    { value: "", label: step.engine === "aggressive" ? "Default" : "As in the settings" },
                    ...optionsOf(intensities),
                  ]}
                  onChange={(intensity) => replace({ ...step, intensity: intensity || undefined } as PipelineStep)}
                />
              )}
              <span className="hint">{does}</span>
              {step.config && <Badge title={JSON.stringify(step.config)}>own settings</Badge>}
            </>
          );
        }}
      </OrderedList>
      <div className="row">
        <Button icon={Plus} disabled={!unused} onClick={() => unused && onChange([...steps, { engine: unused }])}>
          Add step
        </Button>
      </div>
    </>
  );
}

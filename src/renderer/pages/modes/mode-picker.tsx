import { DEFAULT_SETTINGS, selectMode } from "../../../shared/settings/compression.ts";
import { MODE_GUIDE, type Mode } from "../../../shared/settings/modes.ts";
import { Badge, Card } from "../../components/index.ts";
import { useSettings } from "../../lib/settings.ts";

const MILDEST_FIRST = Object.keys(MODE_GUIDE) as Mode[];

export const MODE_OPTIONS = MILDEST_FIRST.map((value) => ({ value, label: MODE_GUIDE[value].label }));

export function ModePicker() {
  const { settings, update } = useSettings();
  // While something outranks the default mode none is ticked, so that any of them can be picked.
  const inForce = settings.enabled && !settings.activeComboId && !settings.enginesExplicit;
  return (
    <Card flush>
      <div className="mode-row mode-head" aria-hidden>
        <span>Mode</span>
        <span>What it does</span>
        <span>What it risks</span>
      </div>
      <div role="radiogroup" aria-label="Mode">
        {MILDEST_FIRST.map((mode) => {
          const { label, does, risks } = MODE_GUIDE[mode];
          return (
            <label key={mode} className="mode-row">
              <span className="row strong">
                <input
                  type="radio"
                  name="mode"
                  aria-label={label}
                  aria-describedby={`${mode}-does ${mode}-risks`}
                  checked={inForce && settings.defaultMode === mode}
                  onChange={() => update(selectMode(mode))}
                />
                {label}
                {mode === DEFAULT_SETTINGS.defaultMode && <Badge>default</Badge>}
              </span>
              <span id={`${mode}-does`}>{does}</span>
              <span id={`${mode}-risks`} className="muted">
                {risks}
              </span>
            </label>
          );
        })}
      </div>
    </Card>
  );
}

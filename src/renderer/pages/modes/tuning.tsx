import { agesHistory } from "../../../shared/settings/modes.ts";
import { rtkIntensitySchema } from "../../../shared/settings/rtk.ts";
import { Card, NumberField, Segmented, Select, SettingRow, Switch } from "../../components/index.ts";
import { MODE_OPTIONS, optionsOf } from "../../lib/names.ts";
import { usePickedMode, useSettings } from "../../lib/settings.ts";
import { AgeCachedHistory } from "./age-cached-history.tsx";

const FIRST_TRIGGER_TOKENS = 32_000;

export function Tuning() {
  const { settings, update } = useSettings();
  const { watchOnly, rtkConfig, autoTriggerTokens, autoTriggerMode } = settings;
  const mode = usePickedMode();
  return (
    <Card>
      {agesHistory(mode) && <AgeCachedHistory />}
      <SettingRow label="Watch only" hint="Forward new text unchanged, and record what the mode would have saved.">
        <Switch label="Watch only" checked={watchOnly} onChange={(watchOnly) => update({ watchOnly })} />
      </SettingRow>
      <SettingRow label="RTK intensity" hint="Higher levels cut more of a long command result.">
        <Segmented
          label="RTK intensity"
          value={rtkConfig.intensity}
          options={optionsOf(rtkIntensitySchema.options)}
          onChange={(intensity) => update({ rtkConfig: { intensity } })}
        />
      </SettingRow>
      <SettingRow label="Auto-trigger" hint="Use another mode once a prompt reaches a size.">
        {autoTriggerTokens > 0 && (
          <>
            <Select
              label="Auto-trigger mode"
              value={autoTriggerMode}
              options={MODE_OPTIONS}
              onChange={(autoTriggerMode) => update({ autoTriggerMode })}
            />
            <span className="muted">from</span>
            <NumberField
              label="Auto-trigger size"
              unit="tokens"
              min={1}
              value={autoTriggerTokens}
              onCommit={(autoTriggerTokens) => update({ autoTriggerTokens })}
            />
          </>
        )}
        <Switch
          label="Auto-trigger"
          checked={autoTriggerTokens > 0}
          onChange={(on) => update({ autoTriggerTokens: on ? FIRST_TRIGGER_TOKENS : 0 })}
        />
      </SettingRow>
    </Card>
  );
}

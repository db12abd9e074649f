import type { PlanView } from "../../../shared/api/plan.ts";
import type { Settings } from "../../../shared/settings/compression.ts";
import { rtkIntensitySchema } from "../../../shared/settings/rtk.ts";
import { Badge, Card, engineNote, NumberField, Segmented, Select, SettingRow, Switch } from "../../components/index.ts";
import { MODE_OPTIONS, optionsOf } from "../../lib/names.ts";
import { useSettings } from "../../lib/settings.ts";
import { AgeCachedHistory } from "./age-cached-history.tsx";

function whyIdle({ enabled, contextBudget }: Settings, { source }: PlanView): string {
  if (!enabled) return "Compression is off.";
  if (contextBudget.mode !== "off") return "The context budget takes its place.";
  return source === "active-profile" ? "The active combo outranks it." : "";
}

export function Tuning() {
  const { settings, plan, update } = useSettings();
  const { watchOnly, rtkConfig, autoTriggerTokens, autoTriggerMode } = settings;
  const rtkNote = plan && engineNote(plan, "rtk");
  const idle = autoTriggerTokens > 0 && plan?.autoTrigger === null ? whyIdle(settings, plan) : "";
  return (
    <Card>
      {plan?.aging && <AgeCachedHistory />}
      <SettingRow label="Watch only" hint="Forward new text unchanged, and record what the mode would have saved.">
        <Switch label="Watch only" checked={watchOnly} onChange={(watchOnly) => update({ watchOnly })} />
      </SettingRow>
      <SettingRow label="RTK intensity" hint={`Higher levels cut more of a long command result. ${rtkNote ?? ""}`}>
        <Segmented
          label="RTK intensity"
          value={plan?.rtk?.fixed ? plan.rtk.intensity : rtkConfig.intensity}
          disabled={plan?.rtk?.fixed}
          options={optionsOf(rtkIntensitySchema.options)}
          onChange={(intensity) => update({ rtkConfig: { intensity } })}
        />
      </SettingRow>
      <SettingRow
        label="Auto-trigger"
        hint={
          <>
            Use another mode once a prompt reaches a size. {idle && <Badge tone="warn">not in effect</Badge>} {idle}
          </>
        }
      >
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
          onChange={(on) => update({ autoTriggerTokens: on ? settings.lastAutoTriggerTokens : 0 })}
        />
      </SettingRow>
    </Card>
  );
}

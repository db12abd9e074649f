import { SettingRow, Switch } from "../../components/index.ts";
import { useSettings } from "../../lib/settings.ts";

export function AgeCachedHistory() {
  const { settings, update } = useSettings();
  return (
    <SettingRow
      label="Age cached history"
      hint="While this is off, Aggressive and Ultra run as Standard with their tool filters on requests that carry cache markers, as Claude Code's do. When on, old turns are rewritten in rare steps, each of which costs one cache miss."
    >
      <Switch
        label="Age cached history"
        checked={settings.cacheAware.ageCachedHistory}
        onChange={(ageCachedHistory) => update({ cacheAware: { ageCachedHistory } })}
      />
    </SettingRow>
  );
}

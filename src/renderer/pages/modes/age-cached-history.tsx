import { SettingRow, Switch } from "../../components/index.ts";
import { useSettings } from "../../lib/settings.ts";

export function AgeCachedHistory() {
  const { settings, update } = useSettings();
  return (
    <SettingRow
      label="Age cached history"
      hint="Old turns are rewritten in rare steps, when that pays. While this is off, a request with cache markers, as Claude Code's have, runs RTK in place of Balanced, and Standard in place of Aggressive or Ultra."
    >
      <Switch
        label="Age cached history"
        checked={settings.cacheAware.ageCachedHistory}
        onChange={(ageCachedHistory) => update({ cacheAware: { ageCachedHistory } })}
      />
    </SettingRow>
  );
}

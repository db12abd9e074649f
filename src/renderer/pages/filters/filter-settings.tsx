import { useState } from "react";
import type { RtkConfig } from "../../../shared/settings/rtk.ts";
import { Card, ConfirmDialog, NumberField, Segmented, SettingRow, Switch } from "../../components/index.ts";
import { useSettings } from "../../lib/settings.ts";

const KIB = 1024;
const RETENTIONS = [
  { value: "never", label: "Never" },
  { value: "failures", label: "Failures" },
  { value: "always", label: "Always" },
] as const;

export function FilterSettings() {
  const { settings, update } = useSettings();
  const config = settings.rtkConfig;
  const change = (rtkConfig: Partial<RtkConfig>) => update({ rtkConfig });
  const [confirming, setConfirming] = useState(false);
  return (
    <>
      <Card title="Your own filters">
        <SettingRow label="Use your own and projects' filters" hint="When off, only the built-in filters run.">
          <Switch
            label="Use your own and projects' filters"
            checked={config.customFiltersEnabled}
            onChange={(customFiltersEnabled) => change({ customFiltersEnabled })}
          />
        </SettingRow>
        <SettingRow
          label="Trust every project"
          hint="Run any project's filters without asking, unless you ignored them."
        >
          <Switch
            label="Trust every project"
            checked={config.trustProjectFilters}
            onChange={(on) => (on ? setConfirming(true) : change({ trustProjectFilters: false }))}
          />
        </SettingRow>
      </Card>
      <Card
        title="Raw output"
        description="The original of a shortened result can be kept on disk, with secrets redacted."
      >
        <SettingRow label="Keep raw output">
          <Segmented
            label="Keep raw output"
            value={config.rawOutputRetention}
            options={RETENTIONS}
            onChange={(rawOutputRetention) => change({ rawOutputRetention })}
          />
        </SettingRow>
        <SettingRow label="Size of each" hint="A longer one keeps its start and its end.">
          <NumberField
            label="Size of each"
            unit="KiB"
            min={1}
            value={Math.round(config.rawOutputMaxBytes / KIB)}
            onCommit={(size) => change({ rawOutputMaxBytes: size * KIB })}
          />
        </SettingRow>
        <SettingRow label="Keep at most">
          <NumberField
            label="Most files"
            unit="files"
            min={1}
            value={config.rawOutputMaxFiles}
            onCommit={(rawOutputMaxFiles) => change({ rawOutputMaxFiles })}
          />
          <NumberField
            label="Most days"
            unit="days"
            min={1}
            value={config.rawOutputMaxAgeDays}
            onCommit={(rawOutputMaxAgeDays) => change({ rawOutputMaxAgeDays })}
          />
        </SettingRow>
      </Card>
      <ConfirmDialog
        open={confirming}
        title="Trust every project?"
        confirmLabel="Trust every project"
        onConfirm={() => change({ trustProjectFilters: true })}
        onClose={() => setConfirming(false)}
      >
        <p>Any repository that you clone could then hide command output from your agent, or put its own words there.</p>
      </ConfirmDialog>
    </>
  );
}

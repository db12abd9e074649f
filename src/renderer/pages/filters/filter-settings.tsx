import { MAX_RAW_OUTPUT_BYTES, type RtkConfig } from "../../../shared/settings/rtk.ts";
import { Card, NumberField, Segmented, SettingRow, Switch, useConfirm } from "../../components/index.ts";
import { plural } from "../../lib/format.ts";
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
  const { ask, dialog } = useConfirm();
  const trustAll = () =>
    ask(
      {
        title: "Trust every project?",
        confirmLabel: "Trust every project",
        text: "Any repository that you clone could then hide command output from your agent, or put its own words there.",
      },
      () => change({ trustProjectFilters: true }),
    );
  function limit(key: "rawOutputMaxFiles" | "rawOutputMaxAgeDays", value: number, lost: string) {
    const save = () => change({ [key]: value });
    const question = {
      title: "Keep less raw output?",
      confirmLabel: "Delete",
      text: `${lost} will be deleted for good.`,
    };
    return value < config[key] ? ask(question, save) : save();
  }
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
            onChange={(on) => (on ? trustAll() : change({ trustProjectFilters: false }))}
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
            max={Math.floor(MAX_RAW_OUTPUT_BYTES / KIB)}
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
            onCommit={(files) =>
              limit("rawOutputMaxFiles", files, `All but the newest ${plural(files, "file")} of raw output`)
            }
          />
          <NumberField
            label="Most days"
            unit="days"
            min={1}
            value={config.rawOutputMaxAgeDays}
            onCommit={(days) => limit("rawOutputMaxAgeDays", days, `Raw output older than ${plural(days, "day")}`)}
          />
        </SettingRow>
      </Card>
      {dialog}
    </>
  );
}

import { useState } from "react";
import { Button, Card, ConfirmDialog, NumberField, SettingRow, Switch, useConfirm } from "../../components/index.ts";
import { plural } from "../../lib/format.ts";
import { call } from "../../lib/gateway.ts";
import { attempt } from "../../lib/toasts.ts";
import type { SectionProps } from "./section.ts";

const FIRST_HISTORY_DAYS = 7;
const RESUMED = "If you resume one, it may lose its prompt cache once, and its earlier thinking.";
const LOSSES = {
  requestDays: (days: number) =>
    `Records older than ${plural(days, "day")} will be deleted for good, with their totals.`,
  ledgerDays: (days: number) => `Conversations idle for over ${plural(days, "day")} will leave the ledger. ${RESUMED}`,
  ledgerMegabytes: (size: number) => `Past ${size} MB, the oldest conversations will leave the ledger. ${RESUMED}`,
  historyDays: (days: number) =>
    `${days ? `Stored text older than ${plural(days, "day")}` : "All stored text"} will be deleted for good.`,
};

export function Retention({ settings: { retention }, save }: SectionProps) {
  const [erasing, setErasing] = useState(false);
  const { ask, dialog } = useConfirm();
  function keep(key: keyof typeof retention, value: number) {
    const change = () => save({ retention: { [key]: value } });
    const question = { title: "Keep less?", confirmLabel: "Delete", text: LOSSES[key](value) };
    return value < retention[key] ? ask(question, change) : change();
  }
  const field = (key: keyof typeof retention, label: string, unit: string) => (
    <NumberField label={label} unit={unit} min={1} value={retention[key]} onCommit={(value) => keep(key, value)} />
  );
  return (
    <Card title="What Pith keeps">
      <SettingRow label="Request records" hint="Figures only, without any text of the conversation.">
        {field("requestDays", "Days to keep request records", "days")}
      </SettingRow>
      <SettingRow
        label="Ledger"
        hint="The encrypted record of what was sent, which keeps a resumed conversation's cache."
      >
        {field("ledgerMegabytes", "Size limit of the ledger", "MB")}
        {field("ledgerDays", "Days to keep the ledger", "days")}
      </SettingRow>
      <SettingRow
        label="History of before and after"
        hint="When off, text is held in memory only. When on, it is readable on disk, with the secrets that Pith recognises redacted."
      >
        <Switch
          label="Keep a history of before and after"
          checked={retention.historyDays > 0}
          onChange={(on) => keep("historyDays", on ? FIRST_HISTORY_DAYS : 0)}
        />
        {retention.historyDays > 0 && field("historyDays", "Days to keep the history", "days")}
      </SettingRow>
      <SettingRow label="Erase everything" hint="Records, ledger, stored text and logs. Your settings stay.">
        <Button variant="danger" onClick={() => setErasing(true)}>
          Erase everything…
        </Button>
      </SettingRow>
      {dialog}
      <ConfirmDialog
        open={erasing}
        title="Erase everything?"
        confirmLabel="Erase"
        onConfirm={() => attempt(call("eraseEverything"), "Everything was erased.")}
        onClose={() => setErasing(false)}
      >
        <p>
          Every record, ledger entry, stored text and log is deleted for good. A conversation that is still running may
          lose its prompt cache once.
        </p>
      </ConfirmDialog>
    </Card>
  );
}

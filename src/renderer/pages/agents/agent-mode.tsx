import type { Mode } from "../../../shared/settings/modes.ts";
import { Select } from "../../components/index.ts";
import { MODE_OPTIONS } from "../../lib/names.ts";
import { useSettings } from "../../lib/settings.ts";

export function AgentMode({ id, name }: { id: string; name: string }) {
  const { settings, update } = useSettings();
  return (
    <Select<Mode | "">
      label={`Mode of ${name}`}
      value={settings.agentModes[id] ?? ""}
      options={[{ value: "", label: "Default mode" }, ...MODE_OPTIONS]}
      onChange={(mode) => update({ agentModes: { [id]: mode || null } })}
    />
  );
}

import type { CompressionCombo } from "../../../shared/combo.ts";
import { OVERRIDE_MODES, type OverrideMode, type RoutingView } from "../../../shared/routing-combo.ts";
import { MODE_GUIDE } from "../../../shared/settings/modes.ts";
import { Select } from "../../components/index.ts";
import { call } from "../../lib/gateway.ts";
import { attempt } from "../../lib/toasts.ts";

const MODE_OPTIONS = OVERRIDE_MODES.map((value) => ({
  value,
  label: value === "cache-aware" ? "Cache-aware" : MODE_GUIDE[value].label,
}));

export function ModeOverride({ routing: { id, name, mode } }: { routing: RoutingView }) {
  return (
    <Select<OverrideMode | "">
      label={`Mode override for ${name}`}
      value={mode ?? ""}
      options={[{ value: "", label: "Default" }, ...MODE_OPTIONS]}
      onChange={(compressionOverride) =>
        attempt(call("updateRoutingCombo", { params: { id }, body: { compressionOverride } }))
      }
    />
  );
}

export function AssignedCombo({ routing, combos }: { routing: RoutingView; combos: readonly CompressionCombo[] }) {
  async function assign(chosen: string) {
    const params = { id: chosen || (routing.compressionComboId ?? "") };
    const { assignments } = await call("getAssignments", { params });
    const others = assignments
      .map(({ routingComboId }) => routingComboId)
      .filter((reference) => reference !== routing.id && reference !== routing.name);
    await call("putAssignments", { params, body: { routingComboIds: chosen ? [...others, routing.id] : others } });
  }
  return (
    <Select
      label={`Compression combo for ${routing.name}`}
      value={routing.compressionComboId ?? ""}
      options={[{ value: "", label: "None" }, ...combos.map(({ id, name }) => ({ value: id, label: name }))]}
      onChange={(chosen) => attempt(assign(chosen))}
    />
  );
}

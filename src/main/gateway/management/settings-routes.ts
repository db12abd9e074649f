import { invalidFields } from "../../../shared/api/errors.ts";
import { settingsEndpoints as endpoints } from "../../../shared/api/settings.ts";
import type { GatewaySettings } from "../../../shared/settings/gateway.ts";
import type { Combos } from "../combos/mount.ts";
import type { Core } from "../core.ts";
import { isOwnAddress } from "../own-address.ts";

export const UPSTREAM_KEYS = ["anthropicUrl", "openaiUrl", "geminiUrl", "chatgptUrl", "codeAssistUrl"] as const;

export function mountSettings(core: Core, combos: Combos): void {
  const { api, settings, log } = core;
  const gatewayView = () => ({ settings: settings.gateway, pinned: Object.keys(settings.pinned) });

  function refuseLoops(next: GatewaySettings) {
    const ports = [next.port, core.port];
    const loops = UPSTREAM_KEYS.filter((key) => ports.some((port) => isOwnAddress(next[key], port)));
    if (loops.length) throw invalidFields(loops.map((field) => ({ field, message: "is Pith's own address" })));
  }

  api.serve(endpoints.getSettings, () => settings.compression);
  api.serve(endpoints.putSettings, ({ body }, caller) => {
    const { settings: saved, warnings } = settings.update(body, caller);
    // No refusal: settings saved elsewhere may be loaded before their combos are.
    if (body.activeComboId && !combos.all().some(({ id }) => id === body.activeComboId)) {
      warnings.push(`activeComboId has no effect: no compression combo has the id "${body.activeComboId}"`);
    }
    for (const warning of warnings) log.warn(warning);
    return warnings.length ? { ...saved, warnings } : saved;
  });
  api.serve(endpoints.getGatewaySettings, gatewayView);
  api.serve(endpoints.putGatewaySettings, ({ body }) => {
    settings.updateGateway(body, refuseLoops);
    return gatewayView();
  });
}

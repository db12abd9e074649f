import { settingsEndpoints as endpoints } from "../../../shared/api/settings.ts";
import type { GatewaySettings } from "../../../shared/settings/gateway.ts";
import type { Combos } from "../combos/mount.ts";
import type { Core } from "../core.ts";
import { refuseOwnAddresses } from "../own-address.ts";

export const UPSTREAM_KEYS = ["anthropicUrl", "openaiUrl", "geminiUrl", "chatgptUrl", "codeAssistUrl"] as const;

export function mountSettings(core: Core, combos: Combos): void {
  const { api, settings, log } = core;
  const gatewayView = () => ({ settings: settings.gateway, pinned: Object.keys(settings.pinned) });

  function refuseLoops(next: GatewaySettings) {
    refuseOwnAddresses(
      UPSTREAM_KEYS.map((key) => [key, next[key]]),
      [next.port, core.port],
    );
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

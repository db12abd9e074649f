import { planEndpoints } from "../../../shared/api/plan.ts";
import { settingsEndpoints as endpoints } from "../../../shared/api/settings.ts";
import type { Settings, SettingsPatch } from "../../../shared/settings/compression.ts";
import type { GatewaySettings } from "../../../shared/settings/gateway.ts";
import { ENGINE_IDS } from "../../../shared/settings/modes.ts";
import { commandStart } from "../../compression/command-start.ts";
import { refuseOwnAddresses } from "../../own-address.ts";
import { describePlan } from "../../plan/describe.ts";
import { modeOfProject } from "../../plan/projects.ts";
import { shownEngines } from "../../plan/recipes.ts";
import type { Services } from "../services.ts";
import type { Api } from "./api.ts";

export const UPSTREAM_KEYS = ["anthropicUrl", "openaiUrl", "geminiUrl", "chatgptUrl", "codeAssistUrl"] as const;

/** Lite is part of every mode, whatever is said of it. */
const switchesAny = (sent: SettingsPatch["engines"], shown: Settings["engines"]) =>
  ENGINE_IDS.some((id) => id !== "lite" && sent?.[id] && sent[id].enabled !== shown[id]?.enabled);

export function serveSettings(
  api: Api,
  { address, combos, log, settings }: Pick<Services, "address" | "combos" | "log" | "settings">,
): void {
  const gatewayView = () => ({ settings: settings.gateway, pinned: Object.keys(settings.pinned) });

  function refuseLoops(next: GatewaySettings) {
    refuseOwnAddresses(
      UPSTREAM_KEYS.map((key) => [key, next[key]]),
      [next.port, address.port],
    );
  }

  const shown = () => ({ ...settings.compression, engines: shownEngines(settings.compression, combos.all()) });

  api.serve(endpoints.getSettings, shown);
  api.serve(endpoints.putSettings, ({ body }, caller) => {
    const before = shown();
    const { warnings } = settings.update(body, caller);
    const saved = shown();
    if (!saved.enginesExplicit && [before, saved].every(({ engines }) => switchesAny(body.engines, engines))) {
      warnings.push("engines was not saved, because enginesExplicit is false");
    }
    // No refusal: settings saved elsewhere may be loaded before their combos are.
    if (body.activeComboId && !combos.all().some(({ id }) => id === body.activeComboId)) {
      warnings.push(`activeComboId has no effect: no compression combo has the id "${body.activeComboId}"`);
    }
    for (const warning of warnings) log.warn(warning);
    return warnings.length ? { ...saved, warnings } : saved;
  });
  api.serve(planEndpoints.getPlan, async ({ query: { mode, agent, project } }) =>
    describePlan({
      agent,
      projectMode: await modeOfProject(settings.compression, project),
      asked: mode,
      // Whoever names a mode asks what that mode does, as in a preview.
      settings: mode ? { ...settings.compression, enabled: true } : settings.compression,
      combos: combos.all(),
    }),
  );
  api.serve(endpoints.getCommandStart, ({ body }) => ({ start: commandStart(body.commandLine) ?? null }));
  api.serve(endpoints.getGatewaySettings, gatewayView);
  api.serve(endpoints.putGatewaySettings, ({ body }) => {
    settings.updateGateway(body, refuseLoops);
    return gatewayView();
  });
}

import { planEndpoints } from "../../../shared/api/plan.ts";
import { settingsEndpoints as endpoints } from "../../../shared/api/settings.ts";
import type { GatewaySettings } from "../../../shared/settings/gateway.ts";
import { refuseOwnAddresses } from "../../own-address.ts";
import { describePlan } from "../../plan/describe.ts";
import { makePlan } from "../../plan/plan.ts";
import { modeOfProject } from "../../plan/projects.ts";
import type { Services } from "../services.ts";
import type { Api } from "./api.ts";

export const UPSTREAM_KEYS = ["anthropicUrl", "openaiUrl", "geminiUrl", "chatgptUrl", "codeAssistUrl"] as const;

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
  api.serve(planEndpoints.getPlan, async ({ query: { mode, agent, project } }) => {
    const projectMode = await modeOfProject(settings.compression, project);
    const plan = makePlan({ agent, projectMode, asked: mode, settings: settings.compression, combos: combos.all() });
    return describePlan(plan, combos.all());
  });
  api.serve(endpoints.getGatewaySettings, gatewayView);
  api.serve(endpoints.putGatewaySettings, ({ body }) => {
    settings.updateGateway(body, refuseLoops);
    return gatewayView();
  });
}

import { create } from "zustand";
import type { PlanView } from "../../shared/api/plan.ts";
import { DEFAULT_SETTINGS, type Settings, type SettingsPatch } from "../../shared/settings/compression.ts";
import { merged } from "../../shared/settings/merge.ts";
import { call, inTurn, onStale } from "./gateway.ts";
import { attempt, toast } from "./toasts.ts";

interface SettingsState {
  /** The shell shows no page until these are the gateway's own. */
  settings: Settings;
  /** What a request with no override runs. */
  plan?: PlanView;
  loaded: boolean;
  /** Shows the change at once. A refusal undoes it, shows a toast and resolves to false. */
  update(patch: SettingsPatch): Promise<boolean>;
}

let unanswered = 0;
let latestLoad = 0;

export const useSettings = create<SettingsState>((set, get) => ({
  settings: DEFAULT_SETTINGS,
  loaded: false,
  async update(patch) {
    const { settings, plan } = get();
    set({
      settings: merged(settings, patch) as Settings,
      plan: plan && { ...plan, picked: patch.defaultMode ?? plan.picked },
    });
    unanswered++;
    const saved = await attempt(inTurn(() => call("putSettings", { body: patch })));
    unanswered--;
    if (!saved) set({ settings, plan });
    for (const warning of saved?.warnings ?? []) toast(warning);
    await load();
    return saved !== undefined;
  },
}));

async function load() {
  const turn = ++latestLoad;
  // A gateway that does not answer is reported by the shell, and asked again once it is back.
  const [settings, plan] = await Promise.all([call("getSettings"), call("getPlan", { query: {} })]).catch(() => []);
  if (settings && turn === latestLoad && !unanswered) useSettings.setState({ settings, plan, loaded: true });
}

export function followSettings(): void {
  onStale(["settings", "combos"], load);
}

/** The selected mode, unless the master switch, a combo or saved engines outrank it. */
export const usePickedMode = () => useSettings(({ settings, plan }) => (settings.enabled && plan?.picked) || undefined);

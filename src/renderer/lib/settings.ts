import { create } from "zustand";
import { DEFAULT_SETTINGS, type Settings, type SettingsPatch } from "../../shared/settings/compression.ts";
import { merged } from "../../shared/settings/merge.ts";
import { call, onStale } from "./gateway.ts";
import { attempt, toast } from "./toasts.ts";

interface SettingsState {
  /** The shell shows no page until these are the gateway's own. */
  settings: Settings;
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
    const before = get().settings;
    set({ settings: merged(before, patch) as Settings });
    unanswered++;
    const saved = await attempt(call("putSettings", { body: patch }));
    unanswered--;
    if (!saved) set({ settings: before });
    for (const warning of saved?.warnings ?? []) toast(warning);
    await load();
    return saved !== undefined;
  },
}));

async function load() {
  const turn = ++latestLoad;
  // A gateway that does not answer is reported by the shell, and asked again once it is back.
  const settings = await call("getSettings").catch(() => undefined);
  if (settings && turn === latestLoad && !unanswered) useSettings.setState({ settings, loaded: true });
}

export function followSettings(): void {
  onStale(["settings"], load);
}

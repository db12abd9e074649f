import { ApiError, checked } from "../../shared/api/errors.ts";
import { DEFAULT_SETTINGS, type Settings } from "../../shared/settings/compression.ts";
import { type GatewaySettings, gatewaySettingsSchema } from "../../shared/settings/gateway.ts";
import { applyPatch, merged } from "../../shared/settings/merge.ts";
import type { Events } from "../events.ts";
import type { Db } from "./database.ts";
import { Documents } from "./documents.ts";

export type PinnedSettings = Partial<Pick<GatewaySettings, "port" | "anthropicUrl" | "openaiUrl" | "geminiUrl">>;

/** The saved settings. Each value is replaced whole on a change, never mutated. */
export class SettingsStore {
  compression: Settings;
  /** With this run's flags laid over the saved values. */
  gateway: GatewaySettings;
  readonly pinned: PinnedSettings;
  #savedGateway: GatewaySettings;
  readonly #documents: Documents<object>;
  readonly #events: Events;

  constructor(db: Db, events: Events, pinned: PinnedSettings) {
    this.#documents = new Documents(db, "settings");
    this.#events = events;
    this.pinned = pinned;
    const saved = this.#documents.get("compression") ?? {};
    this.compression = applyPatch(DEFAULT_SETTINGS, saved).settings;
    this.#savedGateway = gatewaySettingsSchema.parse(this.#documents.get("gateway") ?? {});
    this.gateway = { ...this.#savedGateway, ...pinned };
  }

  /** `authorized` says whether the caller holds the token. */
  update(patch: object, { authorized }: { authorized: boolean }): { settings: Settings; warnings: string[] } {
    const result = applyPatch(this.compression, patch);
    const privileged = privilegedChange(this.compression, result.settings);
    if (privileged && !authorized) {
      throw new ApiError(401, `Changing ${privileged} needs the token in the data directory, as a bearer header.`);
    }
    const { engines, ...derivable } = result.settings;
    this.#documents.set("compression", result.settings.enginesExplicit ? { ...derivable, engines } : derivable);
    this.compression = result.settings;
    this.#events.changed("settings");
    return result;
  }

  /** `check` sees the settings that would be in force, and throws to refuse them. */
  updateGateway(patch: object, check: (next: GatewaySettings) => void): void {
    const saved = checked(gatewaySettingsSchema, merged(this.#savedGateway, patch));
    check(saved);
    this.#documents.set("gateway", saved);
    this.#savedGateway = saved;
    this.gateway = { ...saved, ...this.pinned };
    this.#events.changed("gateway");
  }
}

function privilegedChange(current: Settings, next: Settings): string | undefined {
  if (next.rtkConfig.trustProjectFilters && !current.rtkConfig.trustProjectFilters) {
    return "rtkConfig.trustProjectFilters";
  }
  if (next.ultra.modelPath && next.ultra.modelPath !== current.ultra.modelPath) return "ultra.modelPath";
  return undefined;
}

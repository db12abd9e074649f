import { isEqual, uniq } from "es-toolkit";
import { ApiError, checked } from "../../shared/api/errors.ts";
import { isFullPath } from "../../shared/folders.ts";
import { DEFAULT_SETTINGS, type Settings } from "../../shared/settings/compression.ts";
import { type GatewaySettings, gatewaySettingsSchema } from "../../shared/settings/gateway.ts";
import { applyPatch, merged } from "../../shared/settings/merge.ts";
import type { Events } from "../events.ts";
import { redact } from "../redact.ts";
import type { Db } from "./database.ts";
import { Documents } from "./documents.ts";
import { emptyJournal } from "./scrub.ts";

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
    const { settings: saved } = applyPatch(DEFAULT_SETTINGS, this.#documents.get("compression") ?? {});
    this.compression = withoutSecrets(saved);
    if (!isEqual(saved.neverShorten, this.compression.neverShorten)) this.#overwrite(db);
    this.#savedGateway = gatewaySettingsSchema.parse(this.#documents.get("gateway") ?? {});
    this.gateway = { ...this.#savedGateway, ...pinned };
  }

  /** Leaves no trace of what was saved before. */
  #overwrite(db: Db): void {
    try {
      this.#documents.set("compression", this.compression);
      db.exec("VACUUM");
      emptyJournal(db);
    } catch {
      // A full or locked store must not stop the start.
    }
  }

  /** `authorized` says whether the caller holds the token. */
  update(patch: object, { authorized }: { authorized: boolean }): { settings: Settings; warnings: string[] } {
    const { settings: given, warnings } = applyPatch(this.compression, patch);
    const settings = withoutSecrets(given);
    assertFullPaths(this.compression, settings);
    const privileged = privilegedChange(this.compression, settings);
    if (privileged && !authorized) {
      throw new ApiError(401, `Changing ${privileged} needs the token in the data directory, as a bearer header.`);
    }
    this.#documents.set("compression", settings);
    this.compression = settings;
    this.#events.changed("settings");
    return { settings, warnings };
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

function withoutSecrets(settings: Settings): Settings {
  const commands = uniq(settings.neverShorten.commands.map((command) => redact(command).text));
  return { ...settings, neverShorten: { ...settings.neverShorten, commands } };
}

/** No request's folder is `~/shop` or `shop`, so the project would go on in the mode that the user meant to end. */
function assertFullPaths(current: Settings, next: Settings): void {
  const isNew = (folder: string) => !Object.hasOwn(current.projectModes, folder);
  const partial = Object.keys(next.projectModes).find((folder) => isNew(folder) && !isFullPath(folder));
  if (partial !== undefined) throw new ApiError(400, `projectModes: "${partial}" must be a folder's full path`);
}

const RAW_OUTPUT_KEYS = [
  "rawOutputRetention",
  "rawOutputMaxBytes",
  "rawOutputMaxFiles",
  "rawOutputMaxAgeDays",
] as const;

function privilegedChange(current: Settings, next: Settings): string | undefined {
  if (next.rtkConfig.trustProjectFilters && !current.rtkConfig.trustProjectFilters) {
    return "rtkConfig.trustProjectFilters";
  }
  if (next.ultra.modelPath && next.ultra.modelPath !== current.ultra.modelPath) return "ultra.modelPath";
  const rawOutput = RAW_OUTPUT_KEYS.find((key) => next.rtkConfig[key] !== current.rtkConfig[key]);
  return rawOutput && next.rtkConfig.rawOutputRetention !== "never" ? `rtkConfig.${rawOutput}` : undefined;
}

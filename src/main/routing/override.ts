import { omit } from "es-toolkit";
import type { CompressionCombo } from "../../shared/combo.ts";
import type { OverrideMode, RoutingCombo, RoutingFields } from "../../shared/routing-combo.ts";
import type { Settings } from "../../shared/settings/compression.ts";
import type { RoutingOverride } from "../plan/plan.ts";

type Config = RoutingCombo["config"];

export const overrideIn = ({ compressionOverride, compressionMode }: RoutingFields) =>
  compressionOverride === undefined ? compressionMode : compressionOverride;

/** The config with `compressionOverride` in place of whatever mode it held. */
export function withOverride(config: Config, override: RoutingFields["compressionOverride"]): Config {
  if (override === undefined) return config;
  const rest: Config = omit(config, ["compressionMode", "stackedPipelines"]);
  if (config.auto?.modePack === "stacked") rest.auto = omit(config.auto, ["modePack"]);
  if (!override) return rest;
  if (typeof override === "string") return { ...rest, compressionMode: override };
  return { ...rest, compressionMode: override.mode, stackedPipelines: override.stackedPipelines };
}

export function modeOf({ name, config }: RoutingCombo, { comboOverrides }: Settings): OverrideMode | null {
  const packed = config.auto?.modePack === "stacked" ? "stacked" : undefined;
  return (
    config.compressionMode ?? packed ?? (Object.hasOwn(comboOverrides, name) ? comboOverrides[name] : null) ?? null
  );
}

export function overrideOf(routing: RoutingCombo, settings: Settings, combo?: CompressionCombo): RoutingOverride {
  const mode = modeOf(routing, settings) ?? undefined;
  const pipeline = routing.config.stackedPipelines?.map((engine) => ({ engine }));
  const terseOutput = routing.config.auto?.outputMode === "caveman";
  const steady = mode === "cache-aware";
  return { combo, mode: steady ? "stacked" : mode, pipeline, steady, terseOutput };
}

import { uniq } from "es-toolkit";
import { dialectsOf } from "../../shared/provider.ts";
import { DIALECT_IDS } from "../../shared/record.ts";
import { type RoutingCombo, type RoutingView, splitModel } from "../../shared/routing-combo.ts";
import type { Settings } from "../../shared/settings/compression.ts";
import type { Combos } from "../plan/combos.ts";
import { modeOf } from "./override.ts";
import { missingKey, type Providers } from "./providers.ts";
import type { RoutingCombos } from "./routing-combos.ts";

export interface RoutingParts {
  providers: Providers;
  routing: RoutingCombos;
  combos: Combos;
}

const RETRY_KEYS = ["maxRetries", "retryDelayMs"];

export function viewOf(combo: RoutingCombo, parts: RoutingParts, settings: Settings): RoutingView {
  const spoken = parts.routing.modelsOf(combo).flatMap((name) => {
    const { providerId } = splitModel(name);
    return providerId ? dialectsOf(parts.providers.find(providerId) ?? { urls: {} }) : DIALECT_IDS;
  });
  return {
    ...combo,
    mode: modeOf(combo, settings),
    compressionComboId: parts.combos.assignedTo(combo)?.id ?? null,
    dialects: uniq(spoken),
    warnings: warningsOf(combo, parts),
  };
}

function warningsOf({ strategy, config, models }: RoutingCombo, { providers, routing }: RoutingParts): string[] {
  const warnings = new Set<string>();
  if (strategy !== "priority") warnings.add(`Pith lacks the strategy "${strategy}", so this runs as "priority".`);
  const ignored = RETRY_KEYS.filter((key) => key in config);
  if (ignored.length) warnings.add(`Pith tries each target once, and ignores ${ignored.join(", ")}.`);
  if (!models.length) warnings.add("It has no targets yet.");
  for (const target of models) {
    if (target.kind === "combo-ref") {
      if (!routing.named(target.comboName)) warnings.add(`No routing combo is named "${target.comboName}".`);
    } else if (target.providerId) {
      const provider = providers.find(target.providerId);
      const fault = provider ? missingKey(provider) : "no provider has that name";
      if (fault) warnings.add(`Targets at "${target.providerId}" are skipped: ${fault}.`);
    }
  }
  return [...warnings];
}

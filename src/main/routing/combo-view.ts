import { compact, uniq } from "es-toolkit";
import { dialectsOf } from "../../shared/provider.ts";
import { DIALECT_IDS } from "../../shared/record.ts";
import type { ComboTarget, RoutingCombo, RoutingView } from "../../shared/routing-combo.ts";
import type { Settings } from "../../shared/settings/compression.ts";
import type { Combos } from "../plan/combos.ts";
import { describePlan } from "../plan/describe.ts";
import { modeOf, overrideOf } from "./override.ts";
import { missingKey, type Providers } from "./providers.ts";
import { type RoutingCombos, refersTo } from "./routing-combos.ts";

export interface RoutingParts {
  providers: Providers;
  routing: RoutingCombos;
  combos: Combos;
}

const RETRY_KEYS = ["maxRetries", "retryDelayMs"];

export function viewOf(combo: RoutingCombo, parts: RoutingParts, settings: Settings): RoutingView {
  const { providers, routing, combos } = parts;
  const spoken = routing
    .modelsOf(combo)
    .flatMap(({ providerId }) => (providerId ? dialectsOf(providers.find(providerId) ?? { urls: {} }) : DIALECT_IDS));
  const assigned = combos.assignedTo(combo);
  return {
    ...combo,
    mode: modeOf(combo, settings),
    compressionComboId: assigned?.id ?? null,
    dialects: uniq(spoken),
    warnings: uniq([...ignoredIn(combo), ...combo.models.flatMap((target) => faultOf(target, combo, parts) ?? [])]),
    usedBy: routing.using(refersTo(combo.name)).filter((name) => name !== combo.name),
    plan: describePlan({ settings, combos: combos.all(), routing: overrideOf(combo, settings, assigned) }),
  };
}

function ignoredIn({ strategy, config, models }: RoutingCombo): string[] {
  const { weights, modePack = "stacked" } = config.auto ?? {};
  const retries = RETRY_KEYS.filter((key) => key in config);
  const choosers = compact([
    models.some(({ weight }) => weight) && "weight",
    models.some(({ connectionId }) => connectionId) && "connectionId",
    weights && "config.auto.weights",
    modePack !== "stacked" && `the modePack "${modePack}"`,
  ]);
  return compact([
    strategy !== "priority" && `Pith lacks the strategy "${strategy}", so this runs as "priority".`,
    retries.length && `Pith tries each target once, and ignores ${retries.join(", ")}.`,
    choosers.length && `Pith tries the targets in their order, and ignores ${choosers.join(", ")}.`,
    !models.length && "It has no targets yet.",
  ]);
}

function faultOf(target: ComboTarget, combo: RoutingCombo, { providers, routing }: RoutingParts): string | undefined {
  if (target.kind === "combo-ref") {
    const inner = routing.named(target.comboName);
    if (!inner) return `No routing combo is named "${target.comboName}".`;
    if (inner.id === combo.id) return "It names itself, and that target is skipped.";
    if (!inner.isActive) return `The target "${inner.name}" is skipped: that combo is switched off.`;
    return routing.leadsTo(inner, combo) ? `"${inner.name}" leads back to this combo; each is tried once.` : undefined;
  }
  if (!target.providerId) return undefined;
  const provider = providers.find(target.providerId);
  const fault = provider ? missingKey(provider) : "no provider has that name";
  return fault && `Targets at "${target.providerId}" are skipped: ${fault}.`;
}

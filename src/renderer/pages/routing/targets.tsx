import { uniq } from "es-toolkit";
import { speakersOf } from "../../../shared/agents.ts";
import { DIALECT_GUIDE, dialectsOf, type Provider } from "../../../shared/provider.ts";
import { DIALECT_IDS, type DialectId } from "../../../shared/record.ts";
import type { ComboTarget, RoutingView } from "../../../shared/routing-combo.ts";
import { Badge } from "../../components/index.ts";

/** What a target can name. */
export interface Choices {
  providers: readonly Provider[];
  combos: readonly RoutingView[];
}

export function dialectsOfTarget(target: ComboTarget, { providers, combos }: Choices): readonly DialectId[] {
  if (target.kind === "combo-ref")
    return combos.find(({ name, isActive }) => isActive && name === target.comboName)?.dialects ?? [];
  if (!target.providerId) return DIALECT_IDS;
  return dialectsOf(providers.find(({ id }) => id === target.providerId) ?? { urls: {} });
}

/** The agents that speak one of these dialects. */
export function UsableBy({ dialects }: { dialects: readonly DialectId[] }) {
  const agents = uniq(dialects.flatMap(speakersOf)).sort();
  if (!agents.length) return <Badge tone="warn">No agent can use this</Badge>;
  return (
    <span className="hint" title={dialects.map((dialect) => DIALECT_GUIDE[dialect].label).join(", ")}>
      For {agents.join(", ")}
    </span>
  );
}

export const targetedBy = (combos: readonly string[]): string[] =>
  combos.map((name) => `the routing combo "${name}" has it as a target`);

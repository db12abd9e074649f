import type { CompressionCombo } from "../../../shared/combo.ts";
import type { Core } from "../core.ts";

export interface Combos {
  all(): readonly CompressionCombo[];
  /** The compression combo assigned to a routing combo, by that combo's id or name. */
  assignedTo(routingCombo: { id: string; name: string }): CompressionCombo | undefined;
}

export function mountCombos(_core: Core): Combos {
  return { all: () => [], assignedTo: () => undefined };
}

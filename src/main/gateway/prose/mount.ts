import type { RulePack } from "../../compression/engines/caveman/rule-pack.ts";
import type { Core } from "../core.ts";

export interface Packs {
  /** Built-in and users' packs. Called for every request that runs Caveman, so it must be cheap. */
  inForce(): readonly RulePack[];
}

export function mountProse(_core: Core): Packs {
  return { inForce: () => [] };
}

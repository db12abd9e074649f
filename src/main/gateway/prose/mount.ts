import { join } from "node:path";
import { loadBuiltinPacks, watchUserPacks } from "../../catalog/rule-packs.ts";
import type { RulePack } from "../../compression/engines/caveman/rule-pack.ts";
import type { Core } from "../core.ts";
import { servePacks } from "./pack-routes.ts";
import { serveStyles } from "./style-routes.ts";

export interface Packs {
  /** Built-in and users' packs. Called for every request that runs Caveman, so it must be cheap. */
  inForce(): readonly RulePack[];
}

export function mountProse(core: Core): Packs {
  const folder = join(core.dataDir, "rules");
  const userPacks = watchUserPacks(folder, ({ path, message }) =>
    core.log.warn({ path }, `Skipped a pack: ${message}`),
  );
  const load = () => {
    const { packs, diagnostics } = userPacks();
    return { packs: [...loadBuiltinPacks(), ...packs], diagnostics };
  };
  servePacks(core, folder, load);
  serveStyles(core);
  return { inForce: () => load().packs };
}

import type { Combos } from "../combos/mount.ts";
import type { Core } from "../core.ts";
import type { Upstream } from "../proxy/upstream.ts";
import type { Router } from "./router.ts";

export function mountRouting(_core: Core, _combos: Combos, _upstream: Upstream): Router {
  return { route: ({ direct }) => ({ targets: [direct] }), listModels: async () => undefined };
}

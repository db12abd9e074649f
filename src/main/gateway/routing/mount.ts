import { ApiError } from "../../../shared/api/errors.ts";
import { splitModel } from "../../../shared/routing-combo.ts";
import type { Combos } from "../combos/mount.ts";
import type { Core } from "../core.ts";
import type { Upstream } from "../proxy/upstream.ts";
import { CacheHolders } from "./cache-holders.ts";
import { viewOf } from "./combo-view.ts";
import { withCombos } from "./model-list.ts";
import { overrideOf } from "./override.ts";
import { Providers } from "./providers.ts";
import type { Route, RouteRequest, Router } from "./router.ts";
import { serveProviders, serveRoutingCombos } from "./routes.ts";
import { RoutingCombos } from "./routing-combos.ts";
import { DIALECTS_OF_FAMILY, targetFor } from "./targets.ts";

export function mountRouting(core: Core, combos: Combos, upstream: Upstream): Router {
  const providers = new Providers(core);
  const routing = new RoutingCombos(core.db);
  const holders = new CacheHolders(core.db);
  const parts = { providers, routing, combos };
  combos.assignments.routingCombos = () => routing.all();
  serveProviders(core, parts, upstream);
  serveRoutingCombos(core, parts);

  function usableTargets(names: readonly string[], request: RouteRequest): Route["targets"] {
    const found = names.map((name) => targetFor(name, request, providers));
    const [first, ...rest] = found.filter((target) => typeof target !== "string");
    if (first) return [first, ...rest];
    throw new ApiError(
      400,
      `Pith cannot send this request to "${request.model}". ${found.join("; ") || "It has no targets"}.`,
    );
  }

  return {
    route(request) {
      const { model, conversation } = request;
      const combo = routing.named(model) ?? routing.named(model.replace(/^combo\//, ""));
      if (!combo) {
        const { providerId } = splitModel(model);
        const added = providerId && providers.find(providerId)?.builtIn === false;
        return { targets: added ? usableTargets([model], request) : [request.direct] };
      }
      if (!combo.isActive) throw new ApiError(400, `The routing combo "${combo.name}" is switched off in Pith.`);
      const targets = usableTargets(routing.modelsOf(combo), request);
      const override = overrideOf(combo, core.settings.compression, combos.assignedTo(combo));
      if (!conversation) return { targets, override };
      return {
        targets: holders.holderFirst(conversation, targets),
        override,
        served: (target) => holders.note(conversation, target),
      };
    },

    async listModels(family, fetchListed) {
      const usable = routing
        .all()
        .map((combo) => viewOf(combo, parts, core.settings.compression))
        .filter(({ isActive, dialects }) => isActive && DIALECTS_OF_FAMILY[family].some((id) => dialects.includes(id)));
      // Someone who uses only combos may have no key for the default upstream.
      return usable.length ? withCombos(family, await fetchListed().catch(() => undefined), usable) : undefined;
    },
  };
}

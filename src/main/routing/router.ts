import type { IncomingHttpHeaders } from "node:http";
import { ApiError } from "../../shared/api/errors.ts";
import type { DialectId } from "../../shared/record.ts";
import { type ModelAt, splitModel, timeoutSchema } from "../../shared/routing-combo.ts";
import type { Family } from "../dialects/dialect.ts";
import type { Environment } from "../environment.ts";
import type { RoutingOverride } from "../plan/plan.ts";
import { CacheHolders } from "./cache-holders.ts";
import { type RoutingParts, viewOf } from "./combo-view.ts";
import { withCombos } from "./model-list.ts";
import { overrideOf } from "./override.ts";
import { DIALECTS_OF_FAMILY, targetFor } from "./targets.ts";

/** One place that a request can be sent. */
export interface Target {
  /** The name under which it is recorded. */
  provider: string;
  /** For Anthropic and Gemini without a version path; for OpenAI with it. */
  baseUrl: string;
  /** The model to ask for, where that is not the one that the client named. */
  model?: string;
  /** The headers to send, credentials included. */
  headers: IncomingHttpHeaders;
  /** A provider that the user added. No credential of the client's may reach it. */
  foreign?: true;
}

export interface RouteRequest {
  family: Family;
  /** Undefined for a call such as `count_tokens`, which names a model but asks for no answer. */
  dialect?: DialectId;
  model: string;
  /** Where the request goes if the model names no provider or combo, with the client's own headers. */
  direct: Target;
  conversation?: string;
}

export interface Route {
  /** Tried in order: the next one after a connection failure, a 429, a 5xx or a long silence. */
  targets: [Target, ...Target[]];
  /** How long that silence may be, where the combo says. */
  timeoutMs?: number;
  override?: RoutingOverride;
  /** Told which target answered. */
  served?(target: Target): void;
}

export function routerOf(parts: RoutingParts, { db, settings }: Pick<Environment, "db" | "settings">) {
  const { providers, routing, combos } = parts;
  const holders = new CacheHolders(db);

  function usableTargets(models: readonly ModelAt[], request: RouteRequest): Route["targets"] {
    const found = models.map((model) => targetFor(model, request, providers));
    const [first, ...rest] = found.filter((target) => typeof target !== "string");
    if (first) return [first, ...rest];
    throw new ApiError(
      400,
      `Pith cannot send this request to "${request.model}". ${found.join("; ") || "It has no targets"}.`,
    );
  }

  return {
    /** Throws an ApiError, which reaches the client in its API's error shape, if nothing can take the request. */
    route(request: RouteRequest): Route {
      const { model, conversation } = request;
      const combo = routing.named(model) ?? routing.named(model.replace(/^combo\//, ""));
      if (!combo) {
        const { providerId } = splitModel(model);
        const added = providerId && providers.find(providerId)?.builtIn === false;
        return { targets: added ? usableTargets([splitModel(model)], request) : [request.direct] };
      }
      if (!combo.isActive) throw new ApiError(400, `The routing combo "${combo.name}" is switched off in Pith.`);
      const targets = usableTargets(routing.modelsOf(combo), request);
      const override = overrideOf(combo, settings.compression, combos.assignedTo(combo));
      // A saved combo may hold any value here.
      const timeoutMs = timeoutSchema.safeParse(combo.config.timeoutMs).data;
      if (!conversation) return { targets, timeoutMs, override };
      return {
        targets: holders.holderFirst(conversation, targets),
        timeoutMs,
        override,
        served: (target) => holders.note(conversation, target),
      };
    },

    /** The answer to `GET /v1/models`, or undefined to pass the call through. `fetchListed` asks the direct target. */
    async listModels(family: Family, fetchListed: () => Promise<unknown>): Promise<object | undefined> {
      const usable = routing
        .all()
        .map((combo) => viewOf(combo, parts, settings.compression))
        .filter(({ isActive, dialects }) => isActive && DIALECTS_OF_FAMILY[family].some((id) => dialects.includes(id)));
      // Someone who uses only combos may have no key for the default upstream.
      return usable.length ? withCombos(family, await fetchListed().catch(() => undefined), usable) : undefined;
    },
  };
}

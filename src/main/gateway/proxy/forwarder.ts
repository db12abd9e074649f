import type { IncomingMessage, ServerResponse } from "node:http";
import { ApiError } from "../../../shared/api/errors.ts";
import type { Dialect, Family } from "../../dialects/dialect.ts";
import { dialectOfRoute, errorBody } from "../../dialects/dialects.ts";
import type { Agents } from "../agents/mount.ts";
import type { Core } from "../core.ts";
import { isOwnAddress } from "../own-address.ts";
import type { Route, Router, Target } from "../routing/router.ts";
import { type Address, isClaudeLogin, loginUpstream } from "./address.ts";
import { callerOf } from "./caller.ts";
import { forwardable, planHeaderOf } from "./headers.ts";
import { callTo, type Incoming, modelOf } from "./model-call.ts";
import { firstToAnswer, relay } from "./relay.ts";
import { tapReply } from "./reply-tap.ts";
import { parseBody, readBody } from "./request-body.ts";
import type { Begun, Ending, Turns } from "./turns.ts";
import type { Upstream, UpstreamCall } from "./upstream.ts";

/** Calls that name a model, and so are routed, but are never shortened. */
const NAMES_A_MODEL = /(\/count_tokens|\/input_tokens|\/responses\/compact|\/embeddings|\/completions|:countTokens)$/;

export interface ProxyParts {
  upstream: Upstream;
  router: Router;
  turns: Turns;
  agents: Agents;
}

interface Destination {
  direct: Target;
  subscription: boolean;
}

/** Forwards one request to its provider, and the answer back. */
export class Forwarder {
  readonly traffic = { lastRequestAt: null as number | null, activeRequests: 0 };
  readonly #core: Core;
  readonly #parts: ProxyParts;
  readonly #unfinished = new Set<Promise<unknown>>();

  constructor(core: Core, parts: ProxyParts) {
    this.#core = core;
    this.#parts = parts;
  }

  handle(address: Address, request: IncomingMessage, client: ServerResponse): void {
    const hangUp = new AbortController();
    this.traffic.activeRequests++;
    client.on("close", () => {
      this.traffic.activeRequests--;
      this.traffic.lastRequestAt = Date.now();
      if (!client.writableFinished) hangUp.abort();
    });
    const handled = this.#forward(address, request, client, hangUp.signal)
      .catch((error) => this.#fail(error, address.family, client))
      .finally(() => this.#unfinished.delete(handled));
    this.#unfinished.add(handled);
  }

  /** Resolves once the requests under way have been recorded. */
  async settled(): Promise<void> {
    await Promise.all(this.#unfinished);
  }

  async #forward(address: Address, request: IncomingMessage, client: ServerResponse, signal: AbortSignal) {
    const { method = "GET", headers } = request;
    const destination = this.#destination(address, request);
    const raw = await readBody(request);
    const arrived = performance.now();
    const dialect = method === "POST" ? dialectOfRoute(address.pathname) : undefined;
    const readsBody = dialect || (method === "POST" && NAMES_A_MODEL.test(address.pathname));
    const json = readsBody ? await parseBody(raw, headers["content-encoding"]) : undefined;
    const incoming = { method, address, headers, raw, json, signal };
    if (method === "GET" && (await this.#listModels(incoming, destination.direct, client))) return;

    const { route, begun } = await this.#begin(incoming, destination, dialect);
    const { mode = "off", source = "off" } = begun?.prepared.escalated ?? begun?.turn.plan ?? {};
    if (dialect) client.setHeader("X-OmniRoute-Compression", `${mode}; source=${source}`);

    const { subscription } = destination;
    const ending: Ending = { status: 0, provider: "", model: "", subscription, durationMs: 0 };
    const callFor = (target: Target): UpstreamCall => {
      const call = callTo(target, incoming, begun && { ...begun, dialect: begun.request.dialect });
      ending.durationMs ||= Math.round(100 * (performance.now() - arrived)) / 100;
      Object.assign(ending, { provider: target.provider, model: target.model ?? modelOf(incoming) });
      return call;
    };
    try {
      const { target, response } = await firstToAnswer(this.#parts.upstream, route.targets, callFor);
      ending.status = response.statusCode;
      const accepted = response.statusCode < 300;
      if (accepted) route.served?.(target);
      const tap = accepted && begun ? tapReply(begun.request.dialect, response.headers["content-encoding"]) : undefined;
      await relay(response, client, tap?.write);
      ending.reply = await tap?.finish();
    } catch (error) {
      if (!signal.aborted) ending.status = this.#fail(error, address.family, client);
    }
    if (begun) await this.#parts.turns.end(begun, ending);
  }

  #destination(address: Address, { headers }: IncomingMessage): Destination {
    const { family, agent } = address;
    const { gateway } = this.#core.settings;
    const login = loginUpstream(address, headers, gateway);
    const chained = agent && this.#parts.agents.chainedUpstream(agent, family, address.ticket);
    const baseUrl = (chained || login || gateway[`${family}Url`]).replace(/\/+$/, "");
    if (this.#parts.upstream.sentThis(headers) || isOwnAddress(baseUrl, this.#core.port)) {
      throw new ApiError(508, "The upstream leads back to Pith itself. Set it to the provider's URL.");
    }
    const direct = { provider: family, baseUrl, headers: forwardable(headers) };
    return { direct, subscription: Boolean(login) || (family === "anthropic" && isClaudeLogin(headers)) };
  }

  /** Routes the request and prepares its prompt. One that cannot be read or prepared goes as it came. */
  async #begin(
    incoming: Incoming,
    destination: Destination,
    dialect?: Dialect,
  ): Promise<{ route: Route; begun?: Begun }> {
    const { address, headers, json } = incoming;
    const { router, turns } = this.#parts;
    if (!json) return { route: { targets: [destination.direct] } };
    const model = modelOf(incoming);
    const routeFor = (conversation?: string) =>
      router.route({ family: address.family, dialect: dialect?.id, model, conversation, ...destination });
    try {
      const prompt = dialect?.read(json.value);
      if (!dialect || !prompt) return { route: routeFor() };
      const replay = turns.ledger.replay(prompt.segments);
      const route = routeFor(replay.conversation);
      const [first] = route.targets;
      const request = {
        dialect,
        prompt,
        caller: callerOf(headers, prompt, address.agent),
        provider: first.provider,
        model: first.model ?? model,
        header: planHeaderOf(headers),
        runMode: address.runMode,
        routing: route.override,
      };
      return { route, begun: await turns.begin(request, replay) };
    } catch (error) {
      if (error instanceof ApiError) throw error;
      this.#core.log.warn({ err: error }, "A request could not be prepared, and went as it came");
      return { route: routeFor() };
    }
  }

  async #listModels(incoming: Incoming, direct: Target, client: ServerResponse): Promise<boolean> {
    if (!/^(\/v1\w*)?\/models\/?$/.test(incoming.address.pathname)) return false;
    const listed = await this.#parts.router.listModels(incoming.address.family, async () => {
      const unencoded = { ...direct, headers: { ...direct.headers, "accept-encoding": "identity" } };
      return (await this.#parts.upstream.send(callTo(unencoded, incoming))).body.json();
    });
    if (listed) sendJson(client, 200, listed);
    return Boolean(listed);
  }

  /** Answers with an error of the gateway's own, and returns its status. */
  #fail(error: unknown, family: Family, client: ServerResponse): number {
    const status = error instanceof ApiError ? error.status : 500;
    if (status === 500 && !client.req.readableAborted) this.#core.log.error({ err: error }, "A request failed");
    if (!client.headersSent) sendJson(client, status, errorBody(family, status, (error as Error).message));
    else if (!client.writableEnded) client.destroy();
    return status;
  }
}

function sendJson(client: ServerResponse, status: number, body: object): void {
  client.statusCode = status;
  client.setHeader("content-type", "application/json").end(JSON.stringify(body));
}

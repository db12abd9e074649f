import type { IncomingMessage, ServerResponse } from "node:http";
import { ApiError } from "../../../shared/api/errors.ts";
import { DEFAULT_SETTINGS } from "../../../shared/settings/compression.ts";
import { callerOf } from "../../agents/caller.ts";
import type { Dialect } from "../../dialects/dialect.ts";
import { dialectOfCount, dialectOfRoute, dialectOfUsage } from "../../dialects/dialects.ts";
import { parseJson } from "../../dialects/json.ts";
import { fail, tierIn } from "../../dialects/reply.ts";
import type { Edit } from "../../dialects/splice.ts";
import { editsOf } from "../../dialects/write.ts";
import type { Past } from "../../ledger/ledger.ts";
import { makePlan, type Plan } from "../../plan/plan.ts";
import { modeOfProject, placeOf } from "../../plan/projects.ts";
import { NO_PROMPT, type Prompt } from "../../prompt/prompt.ts";
import type { Route, Target } from "../../routing/router.ts";
import type { UpstreamCall, UpstreamResponse } from "../../routing/upstream.ts";
import { blankSecrets } from "../../secret.ts";
import { msSince } from "../../time.ts";
import { revisionToCount } from "../../turn/count.ts";
import { revisionOf } from "../../turn/take-turn.ts";
import { withSkip } from "../../turn/turn.ts";
import type { Ending, Taken } from "../../turn/turns.ts";
import type { Services } from "../services.ts";
import type { Address } from "./address.ts";
import { assertMaySpend, assertOwnKey, type Destination, destinationOf } from "./destination.ts";
import { firstToAnswer, patienceFor } from "./fallback.ts";
import { planHeaderOf } from "./headers.ts";
import { isUnderSubscription, noteQuota, withinDailyLimit } from "./limits.ts";
import { callTo, type Incoming, modelOf } from "./model-call.ts";
import { answerWith, failWith, relay } from "./relay.ts";
import { tapReply } from "./reply-tap.ts";
import { decodeBody, readBody } from "./request-body.ts";

export type ProxyServices = Pick<
  Services,
  | "address"
  | "agents"
  | "bodies"
  | "combos"
  | "dailyLimit"
  | "log"
  | "providers"
  | "quota"
  | "rehearsals"
  | "router"
  | "settings"
  | "turns"
  | "upstream"
>;

/** Calls that name a model, and so are routed, but are never shortened. */
const NAMES_A_MODEL = /(\/count_tokens|\/input_tokens|\/embeddings|\/completions|:countTokens)$/;
/** Its answer repeats the user's messages, so it gets the history as it was sent, and nothing new is shortened. */
const COMPACTS = /\/responses\/compact\/?$/;
const LISTS_MODELS = /^(\/v1\w*)?\/models\/?$/;
/** Under the default settings, since the user's styles and context budget would act even in mode `off`. */
const FORWARDING = makePlan({ settings: { ...DEFAULT_SETTINGS, defaultMode: "off" } });

/** One request, from the client's socket to its record. Whatever cannot be read or shortened goes as it came. */
export class Exchange {
  readonly #services: ProxyServices;
  readonly #client: ServerResponse;
  readonly #incoming: Incoming;
  readonly #destination: Destination;
  #arrived = 0;
  #dialect?: Dialect;
  /** What reads the usage, which some routes have without a prompt. */
  #billedIn?: Dialect;
  #call?: { prompt: Prompt; past: Past };
  #taken?: Taken;
  /** In watch-only mode, the plan that would have run. */
  #watched?: Plan;
  readonly #ending: Omit<Ending, "dialect">;

  /** Throws an ApiError if the request has nowhere to go. */
  constructor(services: ProxyServices, address: Address, client: ServerResponse, signal: AbortSignal) {
    const { method = "GET", headers } = client.req;
    this.#services = services;
    this.#client = client;
    this.#incoming = { method, address, headers, signal, raw: Buffer.alloc(0) };
    this.#destination = destinationOf(address, headers, services);
    this.#ending = { status: 0, provider: "", model: "", subscription: this.#destination.subscription, durationMs: 0 };
  }

  async run(): Promise<void> {
    await this.#read(this.#client.req);
    if (await this.#listModels()) return;
    await this.#failingOpen(async () => this.#identify());
    let route = this.#route();
    if (this.#billedIn && this.#services.dailyLimit.mayRefuse)
      route = await withinDailyLimit(route, this.#incoming.address.family, this.#destination, this.#services);
    assertMaySpend(route.targets, this.#client.req, this.#services);
    assertOwnKey(route.targets, this.#incoming.address);
    await this.#failingOpen(() => this.#takeTurn(route));
    await this.#send(route);
    await this.#settle();
  }

  async #read(request: IncomingMessage): Promise<void> {
    const incoming = this.#incoming;
    const { pathname } = incoming.address;
    incoming.raw = await readBody(request);
    this.#arrived = performance.now();
    if (incoming.method !== "POST") return;
    this.#services.agents.noteCall(incoming.address);
    this.#dialect = dialectOfRoute(pathname);
    this.#billedIn = this.#dialect ?? dialectOfUsage(pathname);
    if (this.#dialect || NAMES_A_MODEL.test(pathname)) {
      const bytes = await decodeBody(incoming.raw, incoming.headers["content-encoding"]);
      if (bytes && bytes !== incoming.raw) incoming.blanked = blankSecrets(bytes);
      incoming.json = bytes && this.#services.bodies.parse(bytes);
    }
  }

  /** Reads the prompt, and finds the conversation that it goes on. */
  #identify(): void {
    const { json } = this.#incoming;
    const prompt = json && this.#dialect?.read(json.value);
    if (!prompt) return;
    const { bodies, turns } = this.#services;
    this.#call = { prompt, past: turns.ledger.find(prompt) };
    if (this.#call.past.crowdedOut) bodies.forget(json);
  }

  #route(): Route {
    const { direct } = this.#destination;
    if (!this.#incoming.json) return { targets: [direct] };
    return this.#services.router.route({
      family: this.#incoming.address.family,
      dialect: this.#dialect?.id,
      model: modelOf(this.#incoming),
      conversation: this.#call?.past.conversation,
      direct,
    });
  }

  /** Makes the plan, under which the turn is replayed, shortened, aged and recorded in the ledger. */
  async #takeTurn({ targets: [target], override }: Route): Promise<void> {
    if (!this.#call) return;
    const { settings, combos, turns } = this.#services;
    const { address, headers } = this.#incoming;
    const { prompt } = this.#call;
    const named = callerOf(headers, prompt, address.agent);
    const caller = named.folder ? { ...named, ...(await placeOf(named.folder)) } : named;
    const projectMode = await modeOfProject(settings.compression, named.folder);
    const plan = makePlan({
      ...caller,
      projectMode,
      settings: settings.compression,
      combos: combos.all(),
      header: planHeaderOf(headers),
      asked: address.runMode,
      routing: override,
      provider: target.provider,
      ...this.#call,
    });
    const compacts = COMPACTS.test(address.pathname);
    if (plan.settings.watchOnly && !plan.restores && !compacts) this.#watched = plan;
    const forwards = this.#watched || (compacts && !plan.restores);
    const model = target.model ?? modelOf(this.#incoming);
    this.#taken = await turns.take(
      { ...this.#call, plan: forwards ? FORWARDING : plan, model, now: Date.now() },
      caller,
    );
  }

  /** Splices the draft into the client's bytes. */
  #write(target: Target): UpstreamCall {
    const [incoming, taken] = [this.#incoming, this.#taken];
    const model = target.model ?? modelOf(incoming);
    const subscription = isUnderSubscription(this.#destination, target);
    Object.assign(this.#ending, { provider: target.provider, model, subscription });
    try {
      return callTo(target, incoming, this.#editsFor(model));
    } catch (error) {
      if (taken) taken.draft = withSkip(taken.draft, "all", `the request went as it came: ${String(error)}`);
      return callTo(target, incoming);
    } finally {
      this.#ending.durationMs ||= msSince(this.#arrived);
    }
  }

  #editsFor(model: string): Edit[] {
    const { json, address } = this.#incoming;
    const dialect = this.#dialect ?? dialectOfCount(address.pathname);
    const prompt = this.#dialect ? this.#taken?.turn.prompt : json && dialect?.read(json.value);
    if (!json || !dialect || !prompt) return [];
    const revision = this.#taken
      ? revisionOf(prompt, this.#taken.draft, model)
      : revisionToCount(this.#services.turns.ledger, prompt, model);
    return editsOf(dialect, json.value, prompt, { ...revision, once: this.#call?.past.crowdedOut });
  }

  async #send(route: Route): Promise<void> {
    const [client, ending, dialect] = [this.#client, this.#ending, this.#dialect];
    const { mode, source } = this.#taken?.draft.escalated ?? this.#taken?.turn.plan ?? FORWARDING;
    if (dialect) client.setHeader("X-OmniRoute-Compression", `${mode}; source=${source}`);
    try {
      const upstream = { send: (call: UpstreamCall) => this.#ask(call) };
      const patienceMs = route.timeoutMs ?? patienceFor(this.#incoming);
      const { target, response } = await firstToAnswer(upstream, route.targets, patienceMs, (to) => this.#write(to));
      if (this.#taken) this.#services.turns.keepOriginals(this.#taken);
      ending.status = response.statusCode;
      const accepted = response.statusCode < 300;
      if (accepted) route.served?.(target);
      await this.#relay(response, accepted ? this.#billedIn : undefined);
    } catch (error) {
      const { signal, address } = this.#incoming;
      if (!signal.aborted) ending.status = failWith(error, address.family, client, this.#services.log);
    }
  }

  /** Sends what was last written. A refusal that a combo passes over tells of the quota too. */
  async #ask(call: UpstreamCall): Promise<UpstreamResponse> {
    const response = await this.#services.upstream.send(call);
    if (this.#ending.subscription) noteQuota(this.#incoming, response, this.#services);
    return response;
  }

  /** Passes the response on, and reads what it says of the bill. */
  async #relay(response: UpstreamResponse, dialect?: Dialect): Promise<void> {
    const { signal, json } = this.#incoming;
    const tap = dialect && tapReply(dialect, response.headers["content-encoding"]);
    // A client that hangs up is still billed; a provider that does has failed.
    let broke = false;
    response.body.once("error", () => {
      broke = !signal.aborted;
    });
    await relay(response, this.#client, tap?.write);
    const reply = await tap?.finish();
    if (!reply) return;
    if (broke && !reply.failure && (!reply.usage || reply.unfinished)) fail(reply, { type: "connection_lost" });
    this.#ending.reply = { ...reply, tier: reply.tier ?? tierIn(json?.value ?? {}) };
  }

  async #settle(): Promise<void> {
    if (!this.#billedIn) return;
    const { turns, rehearsals } = this.#services;
    const ending = { ...this.#ending, dialect: this.#billedIn.id };
    if (!this.#taken) {
      const { headers, address } = this.#incoming;
      if (ending.reply?.usage)
        await turns.settleUnread(callerOf(headers, NO_PROMPT, address.agent), FORWARDING, ending);
      return;
    }
    // History that was shortened earlier still goes so, and that saving is a real one.
    if (!this.#watched || this.#taken.draft.items.some(({ form }) => form)) {
      await turns.settle(this.#taken, ending);
      return;
    }
    turns.noteAnswer(this.#taken, ending);
    await rehearsals.watch(this.#taken, this.#watched, ending);
  }

  async #failingOpen(stage: () => Promise<void>): Promise<void> {
    await stage().catch((error) => {
      if (error instanceof ApiError) throw error;
      this.#services.log.warn({ err: error }, "A request could not be prepared, and went as it came");
    });
  }

  /** Adds the routing combos to the provider's list of models, if there are any. */
  async #listModels(): Promise<boolean> {
    const { method, address } = this.#incoming;
    if (method !== "GET" || !LISTS_MODELS.test(address.pathname)) return false;
    const { direct } = this.#destination;
    const unencoded = { ...direct, headers: { ...direct.headers, "accept-encoding": "identity" } };
    const fetchListed = async () =>
      parseJson(await (await this.#services.upstream.send(callTo(unencoded, this.#incoming))).body.text());
    const listed = await this.#services.router.listModels(address.family, fetchListed);
    if (listed) answerWith(this.#client, 200, listed);
    return Boolean(listed);
  }
}

import { randomUUID } from "node:crypto";
import type { RequestRecord } from "../../../shared/record.ts";
import { DEFAULT_SETTINGS } from "../../../shared/settings/compression.ts";
import type { Mode } from "../../../shared/settings/modes.ts";
import { Measurer } from "../../accounting/measure.ts";
import { priceOf } from "../../accounting/prices.ts";
import { isCachingProvider, withCacheAwareness } from "../../compression/cache-awareness.ts";
import { estimateTokens } from "../../compression/estimate.ts";
import { choosePlan, type Plan, planOfMode, type RoutingOverride } from "../../compression/plan.ts";
import { account } from "../../conversation/account.ts";
import { Ledger, type Replay } from "../../conversation/ledger.ts";
import { prepare } from "../../conversation/prepare.ts";
import type { Prepared, Runners, Turn } from "../../conversation/turn.ts";
import type { Dialect, Prompt, Reply } from "../../dialects/dialect.ts";
import { memoryDatabase } from "../../store/database.ts";
import type { Combos } from "../combos/mount.ts";
import type { Core } from "../core.ts";
import type { Filters } from "../filters/mount.ts";
import type { Packs } from "../prose/mount.ts";
import type { Records } from "../records/mount.ts";
import type { Caller } from "./caller.ts";

const DAY_MS = 86_400_000;
const SCRATCH_LEDGER_BYTES = 32 * 2 ** 20;
/** Under the default settings, since the user's styles and context budget would act even in mode `off`. */
const FORWARDING = planOfMode("off", "off", DEFAULT_SETTINGS);

export interface TurnParts {
  combos: Combos;
  filters: Filters;
  packs: Packs;
  records: Records;
  pruneProse: Runners["pruneProse"];
}

export interface TurnRequest {
  dialect: Dialect;
  prompt: Prompt;
  caller: Caller;
  provider: string;
  model: string;
  header?: string;
  runMode?: Mode;
  routing?: RoutingOverride;
  sample?: boolean;
}

export interface Begun {
  request: TurnRequest;
  turn: Turn;
  prepared: Prepared;
  /** In watch-only mode, the plan that would have run. */
  watched?: Plan;
}

export type Ending = Pick<RequestRecord, "status" | "provider" | "model" | "subscription" | "durationMs"> & {
  reply?: Reply;
};

/** Takes model calls through plan, ledger and pipeline, and records them once they are answered. */
export class Turns {
  readonly ledger: Ledger;
  readonly #core: Core;
  readonly #parts: TurnParts;
  readonly #runners: Runners;
  #scratch?: Ledger;

  constructor(core: Core, parts: TurnParts) {
    this.#core = core;
    this.#parts = parts;
    this.#runners = { shorten: core.shorten, measurer: new Measurer(core.countTokens), pruneProse: parts.pruneProse };
    this.ledger = new Ledger(core.db);
    core.hooks.sweep.push(() => {
      const { ledgerDays, ledgerMegabytes } = core.settings.gateway.retention;
      this.ledger.prune(Date.now() - ledgerDays * DAY_MS, ledgerMegabytes * 2 ** 20);
      this.#scratch?.prune(Date.now() - DAY_MS, SCRATCH_LEDGER_BYTES);
    });
    core.hooks.erase.unshift(() => {
      this.ledger.erase();
      this.#scratch?.erase();
    });
  }

  /** Holds what is never really sent: the sample, and what watch-only mode would have done. */
  get scratchLedger(): Ledger {
    this.#scratch ??= new Ledger(memoryDatabase());
    return this.#scratch;
  }

  async begin(request: TurnRequest, replay: Replay): Promise<Begun> {
    const plan = this.#plan(request);
    const watches = plan.settings.watchOnly && !plan.restores && !request.sample;
    const turn = await this.#turn(request, replay, watches ? FORWARDING : plan);
    const prepared = await prepare(turn, request.sample ? this.scratchLedger : this.ledger, this.#runners);
    // History that was shortened earlier still goes so, and that saving is a real one.
    const watched = watches && prepared.sent.every(({ form }) => !form) ? plan : undefined;
    return { request, turn, prepared, watched };
  }

  async end(begun: Begun, { reply, ...ending }: Ending): Promise<RequestRecord> {
    const { request, watched } = begun;
    let { turn, prepared } = begun;
    if (reply) this.#noteAnswer(request.sample ? this.scratchLedger : this.ledger, turn, reply);
    if (watched) {
      turn = {
        ...(await this.#turn(request, this.scratchLedger.replay(request.prompt.segments), watched)),
        now: turn.now,
      };
      prepared = await prepare(turn, this.scratchLedger, this.#runners);
      if (reply) this.#noteAnswer(this.scratchLedger, turn, reply);
    }
    // A fallback may have served another model than the one planned for.
    const served = { ...turn, model: ending.model, price: priceOf(ending.model, this.#core.settings.gateway.prices) };
    const options = { measurer: this.#runners.measurer, usage: reply?.usage, watchOnly: Boolean(watched) };
    const { figures, views } = await account(served, prepared, options);
    const results = prepared.outcomes.flatMap((outcome) => {
      const sent = prepared.sent[outcome.index];
      return sent && outcome.origin && !request.sample ? [{ sent, outcome }] : [];
    });
    const record: RequestRecord = {
      id: randomUUID(),
      ...figures,
      ...ending,
      conversation: begun.turn.replay.conversation,
      agent: request.caller.agent,
      project: request.caller.project ?? null,
      dialect: request.dialect.id,
      sample: Boolean(request.sample),
      rtkRawOutputPointers: results.length ? await this.#parts.filters.observe(results, request.caller.project) : [],
    };
    this.#parts.records.add(record, views);
    return record;
  }

  #noteAnswer(ledger: Ledger, { replay }: Turn, reply: Reply): void {
    try {
      ledger.answered(replay, reply);
    } catch (error) {
      this.#core.log.warn({ err: error }, "An answer could not be noted in the ledger");
    }
  }

  #plan({ prompt, caller, dialect, provider, header, runMode, routing, sample }: TurnRequest): Plan {
    const settings = this.#core.settings.compression;
    const estimatedTokens = settings.autoTriggerTokens ? estimateTokens(prompt.segments, prompt.tools) : 0;
    const combos = this.#parts.combos.all();
    const plan = choosePlan({ settings, combos, header, runMode, routing, estimatedTokens, ...caller });
    // A sample that shows nothing would help no one.
    if (sample && plan.mode === "off") return planOfMode("rtk", "default", settings);
    const caches = dialect.id === "anthropic" || isCachingProvider(provider);
    return withCacheAwareness(plan, { hasCacheControl: prompt.cacheMarked, provider, isCachingProvider: caches });
  }

  async #turn({ prompt, caller, model }: TurnRequest, replay: Replay, plan: Plan): Promise<Turn> {
    const { filters, packs } = this.#parts;
    const needsAll = plan.settings.contextBudget.mode !== "off";
    const needs = (...engines: string[]) => needsAll || plan.pipeline.some(({ engine }) => engines.includes(engine));
    const catalog = {
      filters: needs("rtk", "aggressive", "ultra") ? await filters.inForce(caller.project) : [],
      packs: needs("caveman", "aggressive", "ultra") ? packs.inForce() : [],
    };
    const price = priceOf(model, this.#core.settings.gateway.prices);
    const { sideCall, recallTool } = caller;
    return { prompt, replay, plan, catalog, model, price, sideCall, recallTool, now: Date.now() };
  }
}

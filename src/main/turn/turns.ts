import { randomUUID } from "node:crypto";
import type { Logger } from "pino";
import type { RequestRecord } from "../../shared/record.ts";
import { priceOf } from "../accounting/prices.ts";
import type { Caller } from "../agents/caller.ts";
import { fingerprintOf } from "../cache/fingerprint.ts";
import type { Catalogs } from "../catalog/catalogs.ts";
import type { Reply } from "../dialects/dialect.ts";
import { Ledger, type Past } from "../ledger/ledger.ts";
import type { Plan } from "../plan/plan.ts";
import { NO_PROMPT, type Prompt } from "../prompt/prompt.ts";
import type { Advice } from "../records/advice/advice.ts";
import type { RawOutput } from "../records/raw-output.ts";
import type { RecentPrompts } from "../records/recent-prompts.ts";
import type { Recorder } from "../records/recorder.ts";
import type { Db } from "../store/database.ts";
import type { SettingsStore } from "../store/settings.ts";
import { shedOnExpiry } from "./age.ts";
import { takeAlone } from "./alone.ts";
import { CacheLives } from "./cache-lives.ts";
import { CacheWatch } from "./cache-watch.ts";
import { figuresOf } from "./figures.ts";
import type { SessionFinder } from "./sessions.ts";
import { takeTurn } from "./take-turn.ts";
import { TokenRatios } from "./token-ratios.ts";
import type { Draft, Runners, Turn } from "./turn.ts";

export interface TurnServices {
  settings: SettingsStore;
  catalogs: Catalogs;
  runners: Runners;
  prompts: RecentPrompts;
  rawOutput: RawOutput;
  recorder: Recorder;
  sessions: SessionFinder;
  advice: Pick<Advice, "observe">;
  log: Logger;
}

export interface Taken {
  turn: Turn;
  draft: Draft;
  caller: Caller;
}

/** What became of a call, beside its prompt. */
export type Ending = Pick<RequestRecord, "dialect" | "status" | "provider" | "model" | "subscription" | "durationMs"> &
  Partial<Pick<RequestRecord, "conversation" | "sample" | "watchOnly">> & { reply?: Reply };

/** Takes model calls against one ledger, and records them once they are answered. */
export class Turns {
  readonly ledger: Ledger;
  readonly #lives: CacheLives;
  readonly #ratios: TokenRatios;
  readonly #services: TurnServices;
  readonly #cache = new CacheWatch();

  constructor(db: Db, services: TurnServices) {
    this.ledger = new Ledger(db);
    this.#lives = new CacheLives(db);
    this.#ratios = new TokenRatios(db);
    this.#services = services;
  }

  async take(
    call: { prompt: Prompt; past: Past; plan: Plan; model: string; now: number },
    caller: Caller,
  ): Promise<Taken> {
    const { catalogs, settings, runners } = this.#services;
    const catalog = await catalogs.forPlan(call.plan, caller.folder);
    const { kind, recallTool } = caller;
    const turn = {
      ...call,
      catalog,
      price: priceOf(call.model, settings.gateway.prices),
      sideCall: kind === "side" || kind === "compaction",
      recallTool,
      seenLifeMs: this.#lives.of(call.model),
    };
    return { turn, draft: await takeTurn(turn, this.ledger, runners), caller };
  }

  /** Called once the request has left, since no recall can come before its answer. */
  keepOriginals({ turn, draft }: Taken): void {
    try {
      this.ledger.originals.keep(turn.past, draft.items);
    } catch (error) {
      this.#services.log.warn({ err: error }, "Originals could not be kept for recall");
    }
  }

  noteAnswer({ turn, draft }: Taken, { reply, model }: Ending): void {
    try {
      // What failed before its first word will be sent again, as the same request.
      if (!reply || (reply.failure && !reply.text && !reply.callId && !reply.signature)) return;
      const prefix = fingerprintOf(model, turn.prompt.head);
      this.ledger.answered(turn.past, reply, prefix);
      if (reply.usage) this.#lives.observe(turn, draft, prefix, reply.usage);
    } catch (error) {
      this.#services.log.warn({ err: error }, "An answer could not be noted in the ledger");
    }
  }

  async settle(taken: Taken, ended: Ending): Promise<RequestRecord> {
    const { settings, runners, catalogs, rawOutput, recorder, sessions } = this.#services;
    const { turn, draft, caller } = taken;
    const { reply, ...ending } = ended;
    this.noteAnswer(taken, ended);
    // Before any wait, since the agent's next call may depend on it.
    const membership = sessions.of(caller, turn, ending.conversation ?? turn.past.conversation);
    const served = { ...ending, reply, prices: settings.gateway.prices };
    const { figures, views, ...sized } = await figuresOf(turn, draft, { ...runners, ratios: this.#ratios }, served);
    const prefix = fingerprintOf(ending.model, turn.prompt.head);
    const scope = caller.session ?? caller.folder;
    const results = draft.items.flatMap((sent) => {
      const origin = !ending.sample && draft.worked.get(sent.item);
      return origin ? { ...sent, origin } : [];
    });
    await catalogs.noteResults(results, caller.folder);
    const record: RequestRecord = {
      id: randomUUID(),
      sample: false,
      ...figures,
      ...ending,
      ...this.#cache.observe({ turn, draft, prefix, reply, scope, watchOnly: ending.watchOnly, ...sized }),
      ...membership,
      agent: caller.agent,
      project: caller.project ?? null,
      rtkRawOutputPointers: await rawOutput.keep(results.flatMap(({ item, form }) => (form ? item : []))),
    };
    const shed = () => (ending.watchOnly ? 0 : shedOnExpiry(turn, draft));
    record.advised = await this.#services.advice.observe({ ...turn, record, prefix, shed });
    this.#services.prompts.add(record, turn.prompt, turn.past.settled);
    const onlyNew = turn.past.crowdedOut && !settings.gateway.retention.historyDays;
    recorder.add(record, onlyNew ? views.filter(({ fresh }) => fresh) : views);
    return record;
  }

  /** What was learned of each model goes too, since it shows which were used. */
  erase(): void {
    for (const part of [this.ledger, this.#ratios, this.#lives]) part.erase();
  }

  /** Records the bill of a call that went as it came, with no prompt that Pith could read. */
  async settleUnread(caller: Caller, plan: Plan, ending: Ending): Promise<RequestRecord> {
    const { catalogs, runners } = this.#services;
    const call = { prompt: NO_PROMPT, plan, catalog: await catalogs.forPlan(plan), model: ending.model };
    return this.settle({ ...(await takeAlone(call, runners)), caller }, ending);
  }
}

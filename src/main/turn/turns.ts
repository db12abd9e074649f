import { randomUUID } from "node:crypto";
import type { Logger } from "pino";
import type { RequestRecord } from "../../shared/record.ts";
import { priceOf } from "../accounting/prices.ts";
import type { Caller } from "../agents/caller.ts";
import { fingerprintOf } from "../cache/fingerprint.ts";
import type { Catalogs } from "../catalog/catalogs.ts";
import type { Reply } from "../dialects/dialect.ts";
import type { Ledger, Past } from "../ledger/ledger.ts";
import type { Plan } from "../plan/plan.ts";
import type { Prompt } from "../prompt/prompt.ts";
import type { RawOutput } from "../records/raw-output.ts";
import type { Recorder } from "../records/recorder.ts";
import type { SettingsStore } from "../store/settings.ts";
import { figuresOf } from "./figures.ts";
import { takeTurn } from "./take-turn.ts";
import type { Draft, Runners, Turn } from "./turn.ts";

export interface TurnServices {
  settings: SettingsStore;
  catalogs: Catalogs;
  runners: Runners;
  rawOutput: RawOutput;
  recorder: Recorder;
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
  readonly #services: TurnServices;

  constructor(ledger: Ledger, services: TurnServices) {
    this.ledger = ledger;
    this.#services = services;
  }

  async take(
    call: { prompt: Prompt; past: Past; plan: Plan; model: string; now: number },
    caller: Caller,
  ): Promise<Taken> {
    const { catalogs, settings, runners } = this.#services;
    const catalog = await catalogs.forPlan(call.plan, caller.project);
    const { sideCall, recallTool } = caller;
    const turn = { ...call, catalog, price: priceOf(call.model, settings.gateway.prices), sideCall, recallTool };
    return { turn, draft: await takeTurn(turn, this.ledger, runners), caller };
  }

  noteAnswer({ turn }: Taken, { reply, model }: Ending): void {
    try {
      if (reply) this.ledger.answered(turn.past, reply, fingerprintOf(model, turn.prompt.head));
    } catch (error) {
      this.#services.log.warn({ err: error }, "An answer could not be noted in the ledger");
    }
  }

  async settle(taken: Taken, ended: Ending): Promise<RequestRecord> {
    const { settings, runners, catalogs, rawOutput, recorder } = this.#services;
    const { turn, draft, caller } = taken;
    const { reply, ...ending } = ended;
    this.noteAnswer(taken, ended);
    // A fallback may have served another model than the one planned for.
    const served = { ...turn, price: priceOf(ending.model, settings.gateway.prices) };
    const { figures, views } = await figuresOf(served, draft, { ...runners, ...ending, usage: reply?.usage });
    const results = draft.items.flatMap((sent) => {
      const origin = !ending.sample && draft.worked.get(sent.item);
      return origin ? { ...sent, origin } : [];
    });
    await catalogs.noteResults(results, caller.project);
    const record: RequestRecord = {
      id: randomUUID(),
      sample: false,
      ...figures,
      ...ending,
      agent: caller.agent,
      project: caller.project ?? null,
      rtkRawOutputPointers: await rawOutput.keep(results.flatMap(({ item, form }) => (form ? item : []))),
    };
    recorder.add(record, views);
    return record;
  }
}

import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { sumBy } from "es-toolkit";
import type { OutputOf } from "../../shared/api/endpoints.ts";
import type { RequestRecord } from "../../shared/record.ts";
import { DEFAULT_SETTINGS } from "../../shared/settings/compression.ts";
import { callerOf } from "../agents/caller.ts";
import { anthropic } from "../dialects/anthropic.ts";
import type { Reply } from "../dialects/dialect.ts";
import { asArray, asObject, type JsonObject } from "../dialects/json.ts";
import { packagePath } from "../paths.ts";
import { makePlan, type Plan, type PlanRequest } from "../plan/plan.ts";
import { readable } from "../prompt/item.ts";
import { type Db, memoryDatabase } from "../store/database.ts";
import { inSlices } from "../store/long-jobs.ts";
import { DAY_MS, msSince } from "../time.ts";
import { type Ending, type Taken, type TurnServices, Turns } from "./turns.ts";

const LEDGER_BYTES = 32 * 2 ** 20;

/** Turns that are taken but never sent: what watch-only mode would have done, and the sample. */
export class Rehearsals {
  readonly #services: TurnServices;
  #store?: { db: Db; turns: Turns };

  constructor(services: TurnServices) {
    this.#services = services;
  }

  #turns(): Turns {
    const db = this.#store?.db ?? memoryDatabase();
    this.#store ??= { db, turns: new Turns(db, this.#services) };
    return this.#store.turns;
  }

  /** Records what `plan` would have saved on a call that went as it came. */
  async watch({ turn, caller }: Taken, plan: Plan, ending: Ending): Promise<RequestRecord> {
    const turns = this.#turns();
    const taken = await turns.take({ ...turn, plan, past: turns.ledger.find(turn.prompt) }, caller);
    return turns.settle(taken, { ...ending, watchOnly: true, conversation: turn.past.conversation });
  }

  /** Sends the bundled conversation as an agent would: once for each of its user turns, with all that came before. */
  async playSample(request: PlanRequest): Promise<OutputOf<"playSample">> {
    const file = await readFile(packagePath("resources/sample/conversation.json"), "utf8");
    const { messages, ...rest }: { model: string; messages: JsonObject[] } = JSON.parse(file);
    const conversation = `sample-${randomUUID().slice(0, 8)}`;
    const requests: RequestRecord[] = [];
    for (const [index, { role }] of messages.entries()) {
      if (role !== "user") continue;
      const body = { ...rest, cache_control: { type: "ephemeral" }, messages: messages.slice(0, index + 1) };
      requests.push(await this.#play(body, messages[index + 1]?.content, request, conversation));
    }
    return { conversation, requests };
  }

  /** No provider answers, so the usage is an estimate. */
  async #play(
    body: { model: string; messages: unknown[] },
    answer: unknown,
    request: PlanRequest,
    conversation: string,
  ) {
    const started = performance.now();
    const { model } = body;
    const prompt = anthropic.read(body);
    if (!prompt) throw new Error("The sample is not an Anthropic request.");
    const turns = this.#turns();
    const past = turns.ledger.find(prompt);
    const usual = makePlan({ ...request, prompt });
    // A sample that shows nothing would help no one.
    const plan = usual.mode === "off" ? makePlan({ settings: DEFAULT_SETTINGS, prompt }) : usual;
    const taken = await turns.take({ prompt, past, plan, model, now: Date.now() }, callerOf({}, prompt, "sample"));
    const durationMs = msSince(started);

    const reply: Reply = { text: "" };
    anthropic.readReply({ content: answer }, reply);
    const calls = asArray(answer).map((block) => readable(asObject(block).input));
    reply.otherChars = sumBy(calls, ({ length }) => length);
    const call = { dialect: anthropic.id, provider: "anthropic", model, status: 200, subscription: false, durationMs };
    return turns.settle(taken, { ...call, conversation, sample: true, reply });
  }

  async sweep(now: number): Promise<void> {
    if (this.#store) await inSlices(this.#store.db, this.#store.turns.ledger.pruning(now - DAY_MS, LEDGER_BYTES));
  }

  erase(): void {
    this.#store = undefined;
  }
}

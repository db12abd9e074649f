import type { Usage } from "../../shared/record.ts";
import type { Price } from "../accounting/prices.ts";
import { countTokens } from "../accounting/tokenizer.ts";
import type { Reply } from "../dialects/dialect.ts";
import type { JsonObject } from "../dialects/json.ts";
import type { Wire } from "./request.ts";

/** A provider's tokenizer may count this much more than ours. */
const COUNT_MARGIN = 1.5;

export interface Provider {
  wire: Wire;
  /** Sends a request, and resolves to the body of a successful response. */
  post(body: JsonObject, maxTokens: number): Promise<JsonObject>;
}

export interface Model {
  name: string;
  price: Price;
}

export interface Answer {
  text: string;
  outputTokens: number;
}

export class CapReached extends Error {
  constructor() {
    super("The next call could pass the cost cap. Raise --cost-cap-usd.");
  }
}

/** Asks a provider's models, and makes no call that could take the cost past the cap. */
export class Models {
  readonly wire: Wire;
  spentUsd = 0;
  readonly #provider: Provider;
  readonly #capUsd: number;
  readonly #answers = new Map<string, Answer>();

  constructor(provider: Provider, capUsd: number) {
    this.wire = provider.wire;
    this.#provider = provider;
    this.#capUsd = capUsd;
  }

  /** The same request is asked once, so a mode that changes nothing costs nothing and adds no noise. */
  async ask({ name, price }: Model, request: JsonObject, maxTokens: number): Promise<Answer> {
    const body = { model: name, ...request };
    const json = JSON.stringify(body);
    const known = this.#answers.get(json);
    if (known) return known;

    const most = { promptTokens: countTokens(json) * COUNT_MARGIN, completionTokens: maxTokens };
    if (this.spentUsd + costOf(most, price) > this.#capUsd) throw new CapReached();
    const reply: Reply = { text: "" };
    this.wire.dialect.readReply(await this.#provider.post(body, maxTokens), reply);
    this.spentUsd += costOf(reply.usage ?? most, price);
    if (!reply.text.trim()) throw new Error(`${name} answered with no text.`);
    const answer = { text: reply.text, outputTokens: reply.usage?.completionTokens ?? countTokens(reply.text) };
    this.#answers.set(json, answer);
    return answer;
  }
}

/** No discount for cache reads is counted on, so the figure errs high. */
function costOf(usage: Pick<Usage, "promptTokens" | "completionTokens"> & Partial<Usage>, price: Price): number {
  const { promptTokens, completionTokens, cacheWriteTokens = 0 } = usage;
  const { input, output, cacheWrite } = price.ratesAt(promptTokens);
  return (promptTokens - cacheWriteTokens) * input + cacheWriteTokens * cacheWrite + completionTokens * output;
}

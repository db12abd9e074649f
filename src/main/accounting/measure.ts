import { LRUCache } from "lru-cache";
import { identityOf, readable, type SentItem, textOf } from "../prompt/item.ts";
import type { Tool } from "../prompt/prompt.ts";

export type CountTokens = (texts: readonly string[]) => Promise<number[]>;

/** An item's tokens, as it came and as it was sent. */
export interface Measured extends SentItem {
  before: number;
  after: number;
}

/** Counts each item and form once, however many turns it is sent. */
export class Measurer {
  readonly #count: CountTokens;
  readonly #known = new WeakMap<object, number>();
  readonly #fixtures = new LRUCache<string, number>({
    max: 2000,
    maxSize: 4_000_000,
    sizeCalculation: (_, text) => text.length + 1,
  });

  constructor(count: CountTokens) {
    this.#count = count;
  }

  async items(sent: readonly SentItem[]): Promise<Measured[]> {
    const unknown = new Map<object, string>();
    for (const { item, form } of sent) {
      if (!this.#known.has(identityOf(item))) unknown.set(identityOf(item), textOf(item));
      if (form && !this.#known.has(form)) unknown.set(form, form.text);
    }
    const counts = await this.#count([...unknown.values()]);
    for (const [at, key] of [...unknown.keys()].entries()) this.#known.set(key, counts[at] ?? 0);
    const tokens = (key: object) => this.#known.get(key) ?? 0;
    return sent.map(({ item, form }) => ({
      item,
      form,
      before: tokens(identityOf(item)),
      after: tokens(form ?? identityOf(item)),
    }));
  }

  /** The tokens of texts that come with every request, such as added instructions. */
  async fixtures(texts: readonly string[]): Promise<number[]> {
    const known = texts.map((text) => (text ? this.#fixtures.get(text) : 0));
    const counted = (await this.#count(texts.filter((_, at) => known[at] === undefined))).values();
    return texts.map((text, at) => {
      const tokens = known[at] ?? counted.next().value ?? 0;
      if (known[at] === undefined) this.#fixtures.set(text, tokens);
      return tokens;
    });
  }

  /** A deferred tool is no part of the prompt. */
  tools(tools: readonly Tool[]): Promise<number[]> {
    return this.fixtures(tools.map(({ definition, deferred }) => (deferred ? "" : readable(definition))));
  }
}

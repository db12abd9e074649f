import { LRUCache } from "lru-cache";
import type { Form, Segment, SentSegment } from "../compression/segment.ts";

export type CountTokens = (texts: readonly string[]) => Promise<number[]>;

/** A segment's tokens, as it came and as it was sent. */
export interface Measured extends SentSegment {
  before: number;
  after: number;
}

function readable(value: unknown): string {
  try {
    return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
  } catch {
    // Nested too deeply to serialise.
    return "";
  }
}

const textOf = (item: Segment | Form) =>
  "role" in item && item.role === "call" ? `${item.call?.name} ${readable(item.call?.input)}` : item.text;

/** Counts each segment and form once, however many turns it is sent. */
export class Measurer {
  readonly #count: CountTokens;
  readonly #known = new WeakMap<Segment | Form, number>();
  readonly #fixtures = new LRUCache<string, number>({
    max: 32,
    maxSize: 4_000_000,
    sizeCalculation: (_, text) => text.length + 1,
  });

  constructor(count: CountTokens) {
    this.#count = count;
  }

  async segments(sent: readonly SentSegment[]): Promise<Measured[]> {
    const unknown: (Segment | Form)[] = [];
    for (const { segment, form } of sent) {
      if (!this.#known.has(segment)) unknown.push(segment);
      if (form && !this.#known.has(form)) unknown.push(form);
    }
    const counts = await this.#count(unknown.map(textOf));
    for (const [at, item] of unknown.entries()) this.#known.set(item, counts[at] ?? 0);
    const tokens = (item: Segment | Form) => this.#known.get(item) ?? 0;
    return sent.map(({ segment, form }) => ({
      segment,
      form,
      before: tokens(segment),
      after: tokens(form ?? segment),
    }));
  }

  /** The tokens of what comes with every request, such as the tool definitions. */
  async fixture(value: string | readonly unknown[] | undefined): Promise<number> {
    if (!value?.length) return 0;
    const text = readable(value);
    const tokens = this.#fixtures.get(text) ?? (await this.#count([text]))[0] ?? 0;
    this.#fixtures.set(text, tokens);
    return tokens;
  }
}

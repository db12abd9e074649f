import { sumBy } from "es-toolkit";
import type { Usage } from "../../shared/record.ts";
import { HOUR_MS } from "../time.ts";
import { MIN_LIFE_MS } from "./seen-life.ts";
import { type CacheTerms, MIN_PREFIX_TOKENS } from "./terms.ts";

/** How many blocks a cache marker looks back for an earlier entry. */
const MARKER_REACH = 20;

/** A model call as it was really made. */
interface Call {
  model: string;
  at?: number;
  usage?: Usage;
  /** How many items its prompt has. */
  length: number;
  /** The tokens of its prompt that are in no block, such as the head. */
  overhead: number;
}

/** An item as it was sent, with the thinking that stands before it. */
export interface Block {
  text: string;
  tokens: number;
  thinks?: boolean;
}

/** The usage that a provider would report for one conversation's calls, given what was sent for each. */
export class SimulatedCache {
  readonly #terms: CacheTerms;
  #sent: readonly Block[] = [];
  /** The earlier calls whose whole prompts still stand as they were sent. */
  #standing: Call[] = [];
  #previous?: Call;
  #firstOverhead?: number;

  constructor(terms: CacheTerms) {
    this.#terms = terms;
  }

  usageOf(call: Call, sent: readonly Block[]): Usage {
    this.#firstOverhead ??= call.overhead;
    const tokensOf = (length: number, overhead: number) =>
      overhead + sumBy(sent.slice(0, length), ({ tokens }) => tokens);
    const promptTokens = tokensOf(sent.length, call.overhead);

    const changedAt = this.#sent.findIndex(
      ({ text, thinks }, at) => sent[at] && (text !== sent[at].text || thinks !== sent[at].thinks),
    );
    if (changedAt >= 0) this.#standing = this.#standing.filter(({ length }) => length <= changedAt);
    const last = this.#standing.at(-1);
    const overhead = last?.overhead ?? this.#firstOverhead;
    const { marked, lifeMs } = this.#terms;
    const head = tokensOf(0, this.#firstOverhead);
    let prefix: number;
    if (last && changedAt < 0) prefix = tokensOf(last.length, overhead);
    else if (!marked) prefix = tokensOf(changedAt, overhead);
    else if (last && sent.length - last.length <= MARKER_REACH) prefix = tokensOf(last.length, overhead);
    else prefix = head;

    const caches = (tokens: number) => this.#terms.caches && tokens >= MIN_PREFIX_TOKENS;
    // Another conversation may have left the system prompt and tools in the cache.
    const read = this.#isWarm(call) ? Math.min(prefix, promptTokens) : Math.min(call.usage?.cacheReadTokens ?? 0, head);
    const cacheReadTokens = caches(read) ? read : 0;
    const cacheWriteTokens = caches(promptTokens) ? promptTokens - cacheReadTokens : 0;
    const cacheWriteHourTokens = marked && lifeMs >= HOUR_MS ? cacheWriteTokens : 0;
    this.#sent = sent;
    this.#previous = call;
    this.#standing.push(call);
    return { promptTokens, cacheReadTokens, cacheWriteTokens, cacheWriteHourTokens, completionTokens: 0 };
  }

  /** What the provider reported at the time is better evidence than the clock. */
  #isWarm({ model, at = 0, usage }: Call): boolean {
    const previous = this.#previous;
    if (previous?.model !== model) return false;
    if (usage && previous.usage) return usage.cacheReadTokens >= previous.usage.promptTokens / 2;
    // An unasked cache may last for a day, but no more than its least life is promised.
    const { marked, lifeMs } = this.#terms;
    return at - (previous.at ?? at) <= (marked ? lifeMs : Math.min(lifeMs, MIN_LIFE_MS));
  }
}

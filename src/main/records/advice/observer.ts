import { hash } from "node:crypto";
import { mapValues, sumBy } from "es-toolkit";
import { LRUCache } from "lru-cache";
import { type RequestRecord, wasAnswered } from "../../../shared/record.ts";
import type { PriceOverride } from "../../../shared/settings/gateway.ts";
import { inputCost } from "../../accounting/invoice.ts";
import type { Measurer } from "../../accounting/measure.ts";
import { priceOf, relativeRates } from "../../accounting/prices.ts";
import { advisorOf } from "../../agents/advisors.ts";
import type { Tweak } from "../../agents/tweak.ts";
import type { Fingerprint } from "../../cache/fingerprint.ts";
import { LIFE_MS, type Lifetime, type MarkedCall, type Trail, underOtherLifetime } from "../../cache/lifetimes.ts";
import type { Past } from "../../ledger/ledger.ts";
import type { Prompt } from "../../prompt/prompt.ts";
import type { Heads } from "../../store/heads.ts";
import { startOfDay } from "../periods.ts";
import { calledIn, type Weighed, weigh } from "./parts.ts";

const REMEMBERED = { max: 200 };

export interface Observed {
  record: RequestRecord;
  prompt: Prompt;
  past: Past;
  prefix: Fingerprint;
  shed: MarkedCall["shed"];
}

export interface ObserverServices {
  heads: Heads;
  measurer: Measurer;
  prices(): readonly PriceOverride[];
  tweaksOf(agent: string): Tweak[];
}

type Cost = { usd: number; tokens: number };
type Replayed = { lifetime: Lifetime; paused: boolean; costs: Record<Lifetime, Cost> };

/** An undo record outlasts an erase, so it names no project. */
export const digestOf = (name: string): string => hash("sha256", name, "base64url").slice(0, 12);

/** Its name in the sums, where an earlier application of the same item must not count. */
export const sumNameOf = ({ id, at }: Tweak): string => `${id} ${at}`;

const keyOf = ({ model, tools, system }: Fingerprint) => `${model} ${tools} ${system}`;

const bearsOn = (tweak: Tweak, { kind, project, model, timestamp }: RequestRecord) =>
  timestamp >= tweak.at &&
  tweak.kinds.includes(kind) &&
  (tweak.projects?.includes(digestOf(project ?? "")) ?? true) &&
  (tweak.models?.includes(digestOf(model)) ?? true);

/** What a token of o200k cost in a stretch of the prompt, whose start is what the cache had. */
function priceWithin({ charges = [], tokenRatio = 1, cacheReadPrice = 0 }: RequestRecord, from: number, size: number) {
  const unread = charges.filter(({ kind }) => kind === "input" || kind === "cacheWrite");
  const newPrice = sumBy(unread, ({ usd }) => usd ?? 0) / (sumBy(unread, ({ tokens }) => tokens) || 1);
  const read = (charges.find(({ kind }) => kind === "cacheRead")?.tokens ?? 0) / tokenRatio;
  const readShare = Math.min(Math.max(read - from, 0) / (size || 1), 1);
  return tokenRatio * (readShare * cacheReadPrice + (1 - readShare) * newPrice);
}

/** Notes what each answered request paid for its head and its cache. It holds names and sizes alone. */
export class Observer {
  readonly #services: ObserverServices;
  readonly #weighed = new LRUCache<string, { key: string; head: Weighed }>(REMEMBERED);
  readonly #trails = new LRUCache<string, Trail>(REMEMBERED);
  readonly #headsSentAt = new LRUCache<string, number>(REMEMBERED);

  constructor(services: ObserverServices) {
    this.#services = services;
  }

  /** Resolves to what applied advice saved on this request. */
  async observe(observed: Observed): Promise<RequestRecord["advised"]> {
    const { record, prompt, past, prefix } = observed;
    if (record.sample || !record.conversation || !wasAnswered(record)) return undefined;
    if (record.kind === "side" && !prompt.head.tools.length) return undefined;
    const { heads, measurer, tweaksOf } = this.#services;
    const { agent, session, kind, model, conversation, timestamp, tokenRatio = 1 } = record;
    const advisor = advisorOf(agent);
    const [key, known] = [keyOf(prefix), this.#weighed.get(conversation)];
    const head = known?.key === key ? known.head : await weigh(prompt, advisor, measurer);
    this.#weighed.set(conversation, { key, head });

    const replayed = this.#replay(observed, head);
    const toolUsd = priceWithin(record, 0, head.toolTokens);
    const { "5m": five, "1h": hour } = replayed?.costs ?? {};
    const use = {
      ...{ day: startOfDay(timestamp), agent, session, kind, model, project: record.project ?? "", head: head.id },
      lastAt: Math.round(timestamp),
      requests: 1,
      subscription: Number(record.subscription),
      tokens: tokenRatio,
      toolUsd,
      textUsd: priceWithin(record, head.toolTokens, head.textTokens),
      lifetime: replayed?.lifetime ?? null,
      pauses: Number(replayed?.paused ?? 0),
      fiveUsd: five?.usd ?? 0,
      hourUsd: hour?.usd ?? 0,
      fiveTokens: five?.tokens ?? 0,
      hourTokens: hour?.tokens ?? 0,
    };
    heads.add(use, head.parts, calledIn(prompt.items.slice(past.parent ? past.sent.forms.length : 0), advisor));

    const advised = tweaksOf(agent).flatMap((tweak) => {
      if (!bearsOn(tweak, record)) return [];
      const saved = tweak.lifetime ? byLifetime(tweak, replayed) : byTools(tweak, record, toolUsd, head, known?.head);
      if (!saved) return [];
      const savedUsd = record.spentUsd === null ? null : saved.usd;
      return { advice: sumNameOf(tweak), tokensSaved: Math.round(saved.tokens), savedUsd };
    });
    return advised.length ? advised : undefined;
  }

  #replay({ record, past: { parent }, prefix, shed }: Observed, head: Weighed): Replayed | undefined {
    const { usage, conversation, kind, timestamp: at, watchOnly } = record;
    // The last marker is the one that holds the history.
    const lifeMs = prefix.markers.at(-1);
    if (!usage || !lifeMs || record.dialect !== "anthropic") return undefined;
    const key = keyOf(prefix);
    const tokensSaved = watchOnly ? 0 : record.originalTokens - record.compressedTokens;
    const inLedger = parent?.prefix && {
      ...{ at: parent.sentAt, prefix: keyOf(JSON.parse(parent.prefix)), tokensSaved },
      ...{ cached: parent.cachedTokens ?? 0, extra: 0 },
    };
    const lifetime: Lifetime = lifeMs === LIFE_MS["1h"] ? "1h" : "5m";
    const call = {
      ...{ at, lifetime, usage, prefix: key, tokensSaved, shed },
      headTokens: (head.toolTokens + head.systemTokens) * (record.tokenRatio ?? 1),
      headSentAt: this.#headsSentAt.get(key),
      checkpoint: Boolean(record.checkpoint) && !watchOnly,
    };
    const other = underOtherLifetime(call, this.#trails.get(conversation) ?? (inLedger || undefined));
    this.#trails.set(conversation, other.trail);
    this.#headsSentAt.set(key, at);
    if (kind !== "main" && kind !== "subagent") return undefined;

    const own = { ...usage, cacheWriteHourTokens: lifetime === "1h" ? usage.cacheWriteTokens : 0 };
    const price = priceOf(record.model, this.#services.prices(), { at, tier: record.tier });
    const usages = lifetime === "1h" ? { "1h": own, "5m": other.usage } : { "5m": own, "1h": other.usage };
    const costs = mapValues(usages, (each) => {
      const rates = price?.ratesAt(each.promptTokens);
      return { usd: rates ? inputCost(each, rates) : 0, tokens: inputCost(each, relativeRates(rates)) };
    });
    return { lifetime, paused: other.paused, costs };
  }

  erase(): void {
    for (const known of [this.#weighed, this.#trails, this.#headsSentAt]) known.clear();
  }
}

function byLifetime(tweak: Tweak, replayed?: Replayed): Cost | undefined {
  if (!replayed || replayed.lifetime !== tweak.lifetime) return undefined;
  const [now, before] = [replayed.costs[replayed.lifetime], replayed.costs[replayed.lifetime === "1h" ? "5m" : "1h"]];
  return { usd: before.usd - now.usd, tokens: before.tokens - now.tokens };
}

function byTools(tweak: Tweak, record: RequestRecord, toolUsd: number, head: Weighed, before?: Weighed) {
  const gone = tweak.tools.filter(([name]) => !head.tools.has(name));
  if (!gone.length || !head.tools.size) return undefined;
  const { tokenRatio = 1, cacheReadPrice = 0, cacheMiss } = record;
  const size = sumBy(gone, ([, tokens]) => tokens);
  const tokens = size * tokenRatio;
  // An open conversation that took up the change lost its cache for it, and would have read these tools from there.
  const lostCache = cacheMiss?.cause === "tools" && gone.some(([name]) => before?.tools.has(name));
  return { tokens, usd: lostCache ? tokens * cacheReadPrice - (cacheMiss.usd ?? 0) : size * toolUsd };
}

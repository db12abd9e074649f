import { type Price, USUAL_CACHE_RATES } from "../accounting/prices.ts";
import { hasMarkers, type Prompt } from "../prompt/prompt.ts";
import { HOUR_MS, MINUTE_MS } from "../time.ts";

/** The smallest prefix that most models cache. */
export const MIN_PREFIX_TOKENS = 1024;

const CACHING_PROVIDERS = new Set(
  `anthropic claude openai codex azure gemini openrouter deepseek zai kimi-coding kimi-coding-apikey xiaomi-mimo
  alibaba alibaba-cn qwen-cloud`.split(/\s+/),
);

export const isCachingProvider = (provider: string): boolean => CACHING_PROVIDERS.has(provider.toLowerCase());

/** A provider's cache for one request, with prices as multiples of its input price. */
export interface CacheTerms {
  /** The request asks for a cache, or its dialect's providers keep one unasked. */
  caches: boolean;
  lifeMs: number;
  /** Only whole past prompts are read. Without markers, a changed prompt is still read up to the change. */
  marked: boolean;
  read: number;
  write: number;
}

export function cacheTermsOf(
  prompt: Pick<Prompt, "head" | "unaskedCacheMs">,
  price?: Price,
  seenLifeMs = Infinity,
): CacheTerms {
  const marked = hasMarkers(prompt);
  const lifeMs = marked
    ? prompt.head.markers.reduce((a, b) => Math.max(a, b))
    : Math.min(prompt.unaskedCacheMs ?? 5 * MINUTE_MS, seenLifeMs);
  const listed = price?.ratesAt(0);
  const rates = listed?.input ? listed : { input: 1, ...USUAL_CACHE_RATES };
  const write = marked && lifeMs >= HOUR_MS ? rates.cacheWriteHour : rates.cacheWrite;
  return {
    caches: marked || Boolean(prompt.unaskedCacheMs),
    lifeMs,
    marked,
    read: rates.cacheRead / rates.input,
    write: write / rates.input,
  };
}

/** The request before, as far as the cache is concerned. */
export interface Previous {
  sentAt: number;
  promptTokens: number | null;
  cachedTokens: number | null;
}

export const hasExpired = ({ sentAt }: Previous, { lifeMs }: CacheTerms, now: number): boolean => now - sentAt > lifeMs;

/** Whether the provider would still have the previous request in its cache. */
export function isCached(previous: Previous, terms: CacheTerms, now: number): boolean {
  const cachedUnasked = terms.caches && !terms.marked && (previous.promptTokens ?? 0) >= MIN_PREFIX_TOKENS;
  return !hasExpired(previous, terms, now) && (Boolean(previous.cachedTokens) || cachedUnasked);
}

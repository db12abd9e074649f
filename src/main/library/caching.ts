import { type CachingContext, isCachingProvider } from "../compression/cache-awareness.ts";
import { asString } from "../dialects/json.ts";
import { readRequest } from "./request.ts";

/** Without `provider`, the model's prefix names it, as in `anthropic/claude-sonnet-4.5`. */
export function detectCachingContext(body: object, options: { provider?: string } = {}): CachingContext {
  const { prompt, dialect, body: fields } = readRequest(body);
  const prefix = /^([^/]+)\//.exec(asString(fields.model))?.[1];
  const provider = options.provider ?? prefix ?? null;
  // Markers are Anthropic's, so a request that has them and names no provider is taken to go to one that caches.
  const caches = dialect.id === "anthropic" || (provider ? isCachingProvider(provider) : prompt.cacheMarked);
  return { hasCacheControl: prompt.cacheMarked, provider, isCachingProvider: caches };
}

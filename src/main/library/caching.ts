import { z } from "zod";
import { type Mode, modeSchema } from "../../shared/settings/modes.ts";
import {
  type CacheAwareStrategy,
  type CachingContext,
  isCachingProvider,
  getCacheAwareStrategy as strategyFor,
} from "../compression/cache-awareness.ts";
import { asString } from "../dialects/json.ts";
import { checkArguments } from "./arguments.ts";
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

/** What the gateway runs in place of `mode` for a request with this context. */
export function getCacheAwareStrategy(mode: Mode, context: CachingContext): CacheAwareStrategy {
  const contextSchema = z.object({ hasCacheControl: z.boolean(), isCachingProvider: z.boolean() });
  checkArguments({ mode: modeSchema, context: contextSchema }, { mode, context });
  return strategyFor(mode, context);
}

import { z } from "zod";
import { type Mode, modeSchema, unagedMode } from "../../shared/settings/modes.ts";
import { isCachingProvider } from "../cache/terms.ts";
import { asString } from "../dialects/json.ts";
import { hasMarkers } from "../prompt/prompt.ts";
import { checkArguments } from "./arguments.ts";
import { readRequest } from "./request.ts";

export interface CachingContext {
  hasCacheControl: boolean;
  provider: string | null;
  isCachingProvider: boolean;
}

export interface CacheAwareStrategy {
  strategy: Mode;
  skipSystemPrompt: boolean;
  deterministicOnly: boolean;
}

/** Without `provider`, the model's prefix names it, as in `anthropic/claude-sonnet-4.5`. */
export function detectCachingContext(body: object, options: { provider?: string } = {}): CachingContext {
  const { prompt, dialect, body: fields } = readRequest(body);
  const prefix = /^([^/]+)\//.exec(asString(fields.model))?.[1];
  const provider = options.provider ?? prefix ?? null;
  // Markers are Anthropic's, so a request that has them and names no provider is taken to go to one that caches.
  const caches = dialect.id === "anthropic" || (provider ? isCachingProvider(provider) : hasMarkers(prompt));
  return { hasCacheControl: hasMarkers(prompt), provider, isCachingProvider: caches };
}

/** The mode that leaves a cached prompt as it is, in place of one that would age it. */
export function getCacheAwareStrategy(mode: Mode, context: CachingContext): CacheAwareStrategy {
  const contextSchema = z.object({ hasCacheControl: z.boolean(), isCachingProvider: z.boolean() });
  checkArguments({ mode: modeSchema, context: contextSchema }, { mode, context });
  const cached = context.hasCacheControl && context.isCachingProvider;
  return {
    strategy: cached ? unagedMode(mode) : mode,
    skipSystemPrompt: cached,
    deterministicOnly: cached,
  };
}

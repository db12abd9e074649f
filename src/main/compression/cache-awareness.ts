import { agesHistory, type Mode } from "../../shared/settings/modes.ts";
import type { PipelineStep } from "../../shared/settings/pipeline.ts";
import type { Plan } from "./plan.ts";

const CACHING_PROVIDERS = new Set(
  `anthropic claude openai codex azure gemini openrouter deepseek zai kimi-coding kimi-coding-apikey xiaomi-mimo
  alibaba alibaba-cn qwen-cloud`.split(/\s+/),
);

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

export const isCachingProvider = (provider: string): boolean => CACHING_PROVIDERS.has(provider.toLowerCase());

export const isAgingStep = ({ engine }: PipelineStep): boolean => agesHistory(engine);

export function getCacheAwareStrategy(mode: Mode, context: CachingContext): CacheAwareStrategy {
  const cached = context.hasCacheControl && context.isCachingProvider;
  return {
    strategy: cached && agesHistory(mode) ? "standard" : mode,
    skipSystemPrompt: cached,
    deterministicOnly: cached,
  };
}

/** A request with cache markers keeps its filters but is not aged, unless the user has allowed that. */
export function withCacheAwareness(plan: Plan, context: CachingContext): Plan {
  const { strategy, deterministicOnly } = getCacheAwareStrategy(plan.mode, context);
  if (!deterministicOnly || plan.settings.cacheAware.ageCachedHistory || !plan.pipeline.some(isAgingStep)) return plan;
  const pipeline = plan.pipeline.filter((step) => !isAgingStep(step));
  return {
    ...plan,
    mode: strategy,
    pipeline: pipeline.length ? pipeline : [{ engine: "lite" }],
    downgrade: "the request has cache markers, and cacheAware.ageCachedHistory is off",
  };
}

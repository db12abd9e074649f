import type { Usage } from "../../shared/record.ts";
import { DAY_MS, HOUR_MS } from "../time.ts";
import { asNumber, asObject, asString, type JsonObject } from "./json.ts";

/** Unlike Anthropic's, OpenAI's cache figures are parts of the prompt total. */
export function openAiUsage(prompt: unknown, details: unknown, completion: unknown): Usage | undefined {
  const promptTokens = asNumber(prompt);
  if (promptTokens === undefined) return undefined;
  return {
    promptTokens,
    cacheReadTokens: asNumber(asObject(details).cached_tokens) ?? 0,
    cacheWriteTokens: asNumber(asObject(details).cache_write_tokens) ?? 0,
    cacheWriteHourTokens: 0,
    completionTokens: asNumber(completion) ?? 0,
  };
}

/** The longest that a prefix may be kept, so that a cache is never taken for expired while it lives. */
export const openAiCacheLife = (body: JsonObject): number =>
  /^in.memory$/.test(asString(body.prompt_cache_retention)) ? HOUR_MS : DAY_MS;

export const isJsonFormat = (format: unknown): boolean => asString(asObject(format).type).startsWith("json");

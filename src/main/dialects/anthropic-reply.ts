import type { Usage } from "../../shared/record.ts";
import type { Reply } from "./dialect.ts";
import { asArray, asNumber, asObject, asString, type JsonObject } from "./json.ts";
import { codeOf, countOutput, fail } from "./reply.ts";

/** Any other refusal is free, if it comes before the first output. */
const BILLED_REFUSALS = new Set<unknown>(["bio", "frontier_llm", "reasoning_extraction"]);

export const signatureOf = ({ type, signature, data }: JsonObject): string =>
  asString(type === "redacted_thinking" ? data : signature);

/** A later event repeats or updates the `known` figures, and leaves null those that it does not know. */
function usageOf(usage: JsonObject, known?: Usage): Usage | undefined {
  const knownInput = known && known.promptTokens - known.cacheReadTokens - known.cacheWriteTokens;
  const input = asNumber(usage.input_tokens) ?? knownInput;
  if (input === undefined) return undefined;
  const cacheReadTokens = asNumber(usage.cache_read_input_tokens) ?? known?.cacheReadTokens ?? 0;
  const cacheWriteTokens = asNumber(usage.cache_creation_input_tokens) ?? known?.cacheWriteTokens ?? 0;
  const forAnHour = asNumber(asObject(usage.cache_creation).ephemeral_1h_input_tokens);
  return {
    promptTokens: input + cacheReadTokens + cacheWriteTokens,
    cacheReadTokens,
    cacheWriteTokens,
    cacheWriteHourTokens: Math.min(forAnHour ?? known?.cacheWriteHourTokens ?? 0, cacheWriteTokens),
    completionTokens: asNumber(usage.output_tokens) ?? known?.completionTokens ?? 0,
  };
}

function readReceipt(usage: JsonObject, reply: Reply): void {
  reply.usage = usageOf(usage, reply.usage);
  reply.tier = codeOf(usage.speed) ?? reply.tier;
  reply.region = codeOf(usage.inference_geo) ?? reply.region;
  reply.searches = asNumber(asObject(usage.server_tool_use).web_search_requests) ?? reply.searches;
  const iterations = asArray(usage.iterations).map(asObject);
  if (iterations.length <= 1 && (iterations[0]?.type ?? "message") === "message") return;
  reply.passes = iterations.flatMap((iteration) => {
    const pass = usageOf(iteration);
    const isFree = reply.declinedFree && !pass?.completionTokens;
    return pass && !isFree ? { ...pass, model: codeOf(iteration.model) } : [];
  });
}

export function readAnthropicReply(event: JsonObject, reply: Reply): void {
  if (event.type === "error") {
    fail(reply, event.error);
    return;
  }
  for (const block of [...asArray(event.content), event.content_block, event.delta].map(asObject)) {
    reply.signature ||= signatureOf(block);
    if (block.type === "tool_use") reply.callId ??= asString(block.id);
    else reply.text += asString(block.text);
    countOutput(reply, block.thinking, block.partial_json);
    if (block.type === "fallback") reply.declinedFree = !BILLED_REFUSALS.has(asObject(block.trigger).category);
  }
  const usage = asObject(event.message).usage ?? event.usage;
  if (!usage) return;
  const { stop_reason, stop_details } = asObject(event.delta ?? event);
  const isFreeRefusal = stop_reason === "refusal" && !BILLED_REFUSALS.has(asObject(stop_details).category);
  if (isFreeRefusal) reply.declinedFree = true;
  readReceipt(asObject(usage), reply);
  reply.unfinished = event.message ? true : undefined;
  if (isFreeRefusal && !reply.usage?.completionTokens && !reply.passes?.length) fail(reply, { type: "refusal" });
}

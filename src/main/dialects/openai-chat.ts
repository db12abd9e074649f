import type { Dialect } from "./dialect.ts";
import { isContent, lead, prependElement } from "./instructions.ts";
import { asArray, asNumber, asObject, asString, type JsonObject } from "./json.ts";
import { isJsonFormat, openAiCacheLife, openAiUsage } from "./openai-common.ts";
import { PromptBuilder } from "./prompt-builder.ts";
import { countOutput, fail, tierIn } from "./reply.ts";

/** xAI and Google leave thinking out of `completion_tokens`, and bill it. It shows in the total. */
function outputOf(usage: JsonObject, model: unknown): number {
  const completion = asNumber(usage.completion_tokens) ?? 0;
  const rest = (asNumber(usage.total_tokens) ?? 0) - (asNumber(usage.prompt_tokens) ?? 0) - completion;
  const isThinking =
    rest === asObject(usage.completion_tokens_details).reasoning_tokens || /gemini/.test(asString(model));
  return completion + (isThinking ? Math.max(rest, 0) : 0);
}

export const openAiChat: Dialect = {
  id: "openai-chat",
  family: "openai",

  read(body) {
    if (!Array.isArray(body.messages)) return undefined;
    const builder = new PromptBuilder();
    const { prompt } = builder;
    builder.marker(body.cache_control);
    builder.tools(body.tools);
    for (const [at, message] of body.messages.map(asObject).entries()) {
      const role = builder.beginMessage(message.role);
      const path = ["messages", at, "content"];
      builder.marker(message.cache_control);
      if (message.role === "tool" || message.role === "function") {
        builder.content("tool", message.content, path, { callId: asString(message.tool_call_id) });
      } else {
        builder.content(role, message.content, path);
      }
      for (const [place, call] of asArray(message.tool_calls).map(asObject).entries()) {
        const { name, arguments: json, input } = asObject(call.function ?? call.custom);
        builder.call({ id: asString(call.id), name: asString(name), input: json ?? input }, [
          "messages",
          at,
          "tool_calls",
          place,
        ]);
      }
    }
    prompt.unaskedCacheMs = openAiCacheLife(body);
    prompt.structuredOutput = isJsonFormat(body.response_format) || Boolean(asObject(body.tool_choice).function);
    prompt.maxTokens = asNumber(body.max_completion_tokens ?? body.max_tokens);
    return prompt;
  },

  addInstructions(body, text) {
    const messages = asArray(body.messages);
    const { role, content } = asObject(messages[0]);
    // Many local models' templates accept only one system message.
    if ((role === "system" || role === "developer") && isContent(content)) {
      return lead(content, ["messages", 0, "content"], text, { type: "text", text });
    }
    return prependElement(messages, ["messages"], { role: "system", content: text });
  },

  readReply(event, reply) {
    if (event.error) fail(reply, event.error);
    const usage = asObject(event.usage);
    // DeepSeek and Moonshot each have a field of their own for cache reads.
    const details = {
      ...asObject(usage.prompt_tokens_details),
      cached_tokens:
        asObject(usage.prompt_tokens_details).cached_tokens || usage.prompt_cache_hit_tokens || usage.cached_tokens,
    };
    reply.usage = openAiUsage(usage.prompt_tokens, details, outputOf(usage, event.model)) ?? reply.usage;
    reply.tier = tierIn(event) ?? reply.tier;
    const choice = asObject(asArray(event.choices)[0]);
    const message = asObject(choice.message ?? choice.delta);
    reply.text += asString(message.content);
    countOutput(reply, message.reasoning_content ?? message.reasoning);
    for (const call of asArray(message.tool_calls)) countOutput(reply, asObject(asObject(call).function).arguments);
    reply.callId ||= asString(asObject(asArray(message.tool_calls)[0]).id) || undefined;
  },
};

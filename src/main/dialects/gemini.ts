import type { Place } from "../prompt/prompt.ts";
import { HOUR_MS } from "../time.ts";
import type { Dialect } from "./dialect.ts";
import { addField, lastField, prependElement } from "./instructions.ts";
import { asArray, asNumber, asObject, asString, type JsonObject } from "./json.ts";
import { PromptBuilder } from "./prompt-builder.ts";
import { fail } from "./reply.ts";

/** Under a Google login the request is nested in an envelope. */
const requestOf = (body: JsonObject): [JsonObject, Place] =>
  body.request ? [asObject(body.request), ["request"]] : [body, []];

/** The API takes each field in camel case or in snake case. */
const spelled = (object: JsonObject, camel: string, snake: string) => (snake in object ? snake : camel);

function readContent(builder: PromptBuilder, content: JsonObject, path: Place, unanswered: Map<string, string[]>) {
  const role = builder.beginMessage(content.role);
  for (const [at, part] of asArray(content.parts).map(asObject).entries()) {
    const call = part[spelled(part, "functionCall", "function_call")];
    const responseKey = spelled(part, "functionResponse", "function_response");
    if (call) {
      const { id, name, args } = asObject(call);
      // Ids are optional, and results then follow their calls in order.
      const callId = asString(id) || `${asString(name)}@${path.at(-1)}.${at}`;
      const waiting = unanswered.get(asString(name)) ?? [];
      unanswered.set(asString(name), waiting);
      waiting.push(callId);
      builder.call({ id: callId, name: asString(name), input: args }, [...path, "parts", at]);
    } else if (part[responseKey]) {
      const { id, name, response } = asObject(part[responseKey]);
      const waiting = unanswered.get(asString(name)) ?? [];
      const [callId = asString(id)] = waiting.splice(Math.max(waiting.indexOf(asString(id)), 0), 1);
      for (const [key, text] of Object.entries(asObject(response))) {
        const result = { callId, failed: key === "error" || undefined };
        if (RESULT_KEYS.has(key))
          builder.text("tool", text, [...path, "parts", at, responseKey, "response", key], result);
      }
    } else if (!part.thought && !part[spelled(part, "thoughtSignature", "thought_signature")]) {
      builder.text(role, part.text, [...path, "parts", at, "text"]);
    }
  }
}

const RESULT_KEYS = new Set(["output", "error", "result", "content"]);

export const gemini: Dialect = {
  id: "gemini",
  family: "gemini",

  read(body) {
    const [request, root] = requestOf(body);
    if (!Array.isArray(request.contents)) return undefined;
    const builder = new PromptBuilder();
    const { prompt } = builder;
    builder.tools(request.tools);
    const systemKey = spelled(request, "systemInstruction", "system_instruction");
    for (const [at, part] of asArray(asObject(request[systemKey]).parts).entries()) {
      builder.text("system", asObject(part).text, [...root, systemKey, "parts", at, "text"]);
    }
    const unanswered = new Map<string, string[]>();
    for (const [at, content] of request.contents.entries()) {
      readContent(builder, asObject(content), [...root, "contents", at], unanswered);
    }
    const config = asObject(request[spelled(request, "generationConfig", "generation_config")]);
    const mediaType = asString(config[spelled(config, "responseMimeType", "response_mime_type")]);
    prompt.structuredOutput = mediaType !== "" && mediaType !== "text/plain";
    prompt.maxTokens = asNumber(config[spelled(config, "maxOutputTokens", "max_output_tokens")]);
    // The life of an implicit cache is not documented; too long a guess costs nothing.
    prompt.unaskedCacheMs = HOUR_MS;
    return prompt;
  },

  addInstructions(body, text) {
    const [request, root] = requestOf(body);
    const key = spelled(request, "systemInstruction", "system_instruction");
    const { parts } = asObject(request[key]);
    if (Array.isArray(parts)) return prependElement(parts, [...root, key, "parts"], { text });
    return addField(lastField(request, root), key, { parts: parts ? [{ text }, parts] : [{ text }] });
  },

  readReply(event, reply) {
    const response = asObject(event.response ?? event);
    if (response.error) fail(reply, response.error);
    const usage = asObject(response.usageMetadata);
    const promptTokens = asNumber(usage.promptTokenCount);
    if (promptTokens !== undefined) {
      reply.usage = {
        promptTokens,
        cacheReadTokens: asNumber(usage.cachedContentTokenCount) ?? 0,
        cacheWriteTokens: 0,
        cacheWriteHourTokens: 0,
        completionTokens: (asNumber(usage.candidatesTokenCount) ?? 0) + (asNumber(usage.thoughtsTokenCount) ?? 0),
      };
      // What the provider's own tools brought in is billed as input, beside the prompt.
      const fetched = asNumber(usage.toolUsePromptTokenCount);
      if (fetched) reply.passes = [{ ...reply.usage, promptTokens: promptTokens + fetched }];
    }
    const { content } = asObject(asArray(response.candidates)[0]);
    for (const part of asArray(asObject(content).parts).map(asObject)) {
      if (!part.thought) reply.text += asString(part.text);
      reply.callId ||= asString(asObject(part.functionCall).id) || undefined;
    }
  },
};

import type { Dialect, Reply } from "./dialect.ts";
import { addField, lastField, lead } from "./instructions.ts";
import { asArray, asNumber, asObject, asString, type JsonObject } from "./json.ts";
import { isJsonFormat, openAiCacheLife, openAiUsage } from "./openai-common.ts";
import { PromptBuilder } from "./prompt-builder.ts";
import { countOutput, fail, tierIn } from "./reply.ts";

function readItem(builder: PromptBuilder, item: JsonObject, at: number, isStored: boolean): void {
  // Of a stored response, an item is refused without its reasoning unless it has no id.
  const reasoning = builder.prompt.thinking.at(-1);
  const isAnswer = item.role === "assistant" || asString(item.type).endsWith("_call");
  if (isStored && isAnswer && item.id) reasoning?.places.push(["input", at, "id"]);

  const type = asString(item.type);
  if (type === "additional_tools") {
    builder.tools(item.tools);
  } else if (type === "compaction_trigger") {
    builder.prompt.compaction = true;
  } else if (type.endsWith("_call_output")) {
    builder.begin("client");
    builder.content("tool", item.output, ["input", at, "output"], { callId: asString(item.call_id) });
  } else if (type === "reasoning" || type.endsWith("_call")) {
    builder.begin("model");
    if (type === "reasoning") builder.thinking("", ["input", at]);
    if (!item.call_id) return;
    const input = item.arguments ?? item.input ?? item.action ?? item.operation;
    builder.call({ id: asString(item.call_id), name: asString(item.name) || type, input }, ["input", at]);
  } else if (item.role) {
    builder.content(builder.beginMessage(item.role), item.content, ["input", at, "content"]);
  }
}

function readOutputItem(item: JsonObject, reply: Reply): void {
  reply.callId ||= asString(item.call_id) || undefined;
  // To open a page that a search has found costs no fee.
  const isSearch = item.type === "web_search_call" && (asObject(item.action).type ?? "search") === "search";
  if (isSearch) reply.searches = (reply.searches ?? 0) + 1;
  if (item.type !== "message") return;
  const text = asArray(item.content)
    .map((part) => asString(asObject(part).text))
    .join("");
  reply.text += text;
  if (reply.otherChars) reply.otherChars = Math.max(reply.otherChars - text.length, 0);
}

export const openAiResponses: Dialect = {
  id: "openai-responses",
  family: "openai",

  read(body) {
    if (typeof body.input !== "string" && !Array.isArray(body.input)) return undefined;
    const builder = new PromptBuilder();
    const { prompt } = builder;
    builder.tools(body.tools);
    builder.text("system", body.instructions, ["instructions"]);
    builder.text("user", body.input, ["input"]);
    for (const [at, item] of asArray(body.input).entries()) readItem(builder, asObject(item), at, body.store !== false);
    prompt.unaskedCacheMs = openAiCacheLife(body);
    prompt.structuredOutput = isJsonFormat(asObject(body.text).format) || Boolean(asObject(body.tool_choice).name);
    prompt.forgetful = body.truncation === "auto" || asArray(body.context_management).length > 0;
    prompt.maxTokens = asNumber(body.max_output_tokens);
    return prompt;
  },

  addInstructions(body, text) {
    if (typeof body.instructions === "string") return lead(body.instructions, ["instructions"], text, {});
    // Codex's code mode has no `instructions`: its tools come first, and its system prompt follows them.
    if (asObject(asArray(body.input)[0]).type === "additional_tools") {
      const message = { type: "message", role: "developer", content: [{ type: "input_text", text }] };
      return { path: ["input", 0], following: `,${JSON.stringify(message)}` };
    }
    return addField(lastField(body), "instructions", text);
  },

  readReply(event, reply) {
    const response = asObject(event.response ?? event);
    if (event.type === "error" || response.error || response.status === "failed") fail(reply, response.error ?? event);
    const usage = asObject(response.usage);
    reply.tier = tierIn(response) ?? reply.tier;
    // A message's deltas count here until it is done, and so in `text`.
    if (asString(event.type).endsWith(".delta")) countOutput(reply, event.delta);
    reply.usage = openAiUsage(usage.input_tokens, usage.input_tokens_details, usage.output_tokens) ?? reply.usage;
    const items = event.type === "response.output_item.done" ? [event.item] : asArray(event.output);
    for (const item of items) readOutputItem(asObject(item), reply);
  },
};

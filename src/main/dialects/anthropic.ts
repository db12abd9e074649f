import { readAnthropicReply, signatureOf } from "./anthropic-reply.ts";
import type { Dialect } from "./dialect.ts";
import { addField, isContent, lastField, lead } from "./instructions.ts";
import { asArray, asNumber, asObject, asString, type JsonObject } from "./json.ts";
import { PromptBuilder } from "./prompt-builder.ts";

const BILLING_LINE = "x-anthropic-billing-header:";
/** Blocks that Claude Code opens with; the provider expects them first, each in a block of its own. */
const PREAMBLE = /^(x-anthropic-billing-header:|You are (Claude Code|a Claude agent)\b[^\n]{0,160}$)/;

const isThinking = (block: JsonObject) => asString(block.type).endsWith("thinking") && Boolean(signatureOf(block));

function readMessage(builder: PromptBuilder, message: JsonObject, at: number): void {
  const role = builder.beginMessage(message.role);
  if (typeof message.content === "string") builder.text(role, message.content, ["messages", at, "content"]);
  const blocks = asArray(message.content).map(asObject);
  // A message may not be left empty, so one that holds only thinking goes with it.
  if (blocks.length && blocks.every(isThinking)) {
    builder.thinking(
      blocks.map(({ thinking }) => thinking).join(""),
      ["messages", at],
      signatureOf(asObject(blocks[0])),
    );
    return;
  }
  for (const [place, block] of blocks.entries()) {
    builder.marker(block.cache_control);
    if (block.type === "text") {
      // Citations point into the text by position.
      if (!block.citations) builder.text(role, block.text, ["messages", at, "content", place, "text"]);
    } else if (block.type === "tool_use") {
      const call = { id: asString(block.id), name: asString(block.name), input: block.input };
      builder.call(call, ["messages", at, "content", place]);
    } else if (block.type === "tool_result") {
      const result = { callId: asString(block.tool_use_id), failed: block.is_error === true || undefined };
      builder.content("tool", block.content, ["messages", at, "content", place, "content"], result);
    } else if (block.type === "compaction") {
      builder.prompt.compacted = true;
    } else if (isThinking(block)) {
      builder.thinking(block.thinking, ["messages", at, "content", place], signatureOf(block));
    }
  }
}

export const anthropic: Dialect = {
  id: "anthropic",
  family: "anthropic",

  read(body) {
    if (!Array.isArray(body.messages)) return undefined;
    const builder = new PromptBuilder();
    const { prompt } = builder;
    builder.marker(body.cache_control);
    builder.tools(body.tools);
    builder.content("system", body.system, ["system"]);
    if (prompt.head.system[0]?.text.startsWith(BILLING_LINE)) {
      prompt.head.system.shift();
      prompt.places.system.shift();
    }
    for (const [at, message] of body.messages.entries()) readMessage(builder, asObject(message), at);
    prompt.structuredOutput = Boolean(
      asObject(body.output_config).format || body.output_format || asObject(body.tool_choice).type === "tool",
    );
    const serverEdits = asArray(asObject(body.context_management).edits);
    prompt.forgetful = serverEdits.some((edit) => /^(clear_tool_uses|compact)_/.test(asString(asObject(edit).type)));
    prompt.compaction = Boolean(body.compaction);
    if (body.thread) prompt.heldByProvider = asObject(body.thread).type === "continue" ? "continues" : "opens";
    prompt.maxTokens = asNumber(body.max_tokens);
    return prompt;
  },

  addInstructions(body, text) {
    const block = { type: "text", text };
    if (!isContent(body.system)) return addField(lastField(body), "system", [block]);
    const blocks = asArray(body.system);
    let preamble = 0;
    while (PREAMBLE.test(asString(asObject(blocks[preamble]).text))) preamble++;
    if (preamble) return { path: ["system", preamble - 1], following: `,${JSON.stringify(block)}` };
    return lead(body.system, ["system"], text, block);
  },

  readReply: readAnthropicReply,
};

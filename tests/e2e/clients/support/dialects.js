// What a scripted provider needs of each wire format. An answer is `{ text }` or `{ call: { id, name, input } }`,
// after thinking if it has a `signature`.

const event = (type, data) => `event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`;
const data = (value) => `data: ${JSON.stringify(value)}\n\n`;
const textOf = (content) => (typeof content === "string" ? content : content.map(({ text }) => text ?? "").join("\n"));
const blocksOf = ({ content }) => (typeof content === "string" ? [{ type: "text", text: content }] : content);

const anthropic = {
  name: "anthropic",
  path: /\/messages(\?|$)/,
  hasTools: ({ tools }) => tools?.length > 0,
  results: ({ messages }) =>
    messages.flatMap(blocksOf).flatMap((block) => (block.type === "tool_result" ? [textOf(block.content)] : [])),
  // Clients move their cache markers, and reshape the content that carries one.
  history: ({ messages }) =>
    messages.map((message) => ({ ...message, content: blocksOf(message).map(({ cache_control, ...block }) => block) })),
  stream({ text, call, signature }, { model }) {
    const usage = { input_tokens: 1000, output_tokens: 5 };
    const index = signature ? 1 : 0;
    const thinking = [
      event("content_block_start", { index: 0, content_block: { type: "thinking", thinking: "", signature: "" } }),
      event("content_block_delta", { index: 0, delta: { type: "thinking_delta", thinking: "One step more." } }),
      event("content_block_delta", { index: 0, delta: { type: "signature_delta", signature } }),
      event("content_block_stop", { index: 0 }),
    ];
    const block = call ? { type: "tool_use", id: call.id, name: call.name, input: {} } : { type: "text", text: "" };
    const delta = call
      ? { type: "input_json_delta", partial_json: JSON.stringify(call.input) }
      : { type: "text_delta", text };
    const message = {
      id: `msg_${call?.id ?? signature ?? "end"}`,
      type: "message",
      role: "assistant",
      model,
      content: [],
      usage,
    };
    return [
      event("message_start", { message }),
      ...(signature ? thinking : []),
      event("content_block_start", { index, content_block: block }),
      event("content_block_delta", { index, delta }),
      event("content_block_stop", { index }),
      event("message_delta", { delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage }),
      event("message_stop"),
    ];
  },
};

function responseItem({ text, call }) {
  if (!call)
    return {
      type: "message",
      id: "msg_end",
      role: "assistant",
      content: [{ type: "output_text", text, annotations: [] }],
    };
  const { id, namespace, name, input } = call;
  const common = { id: `item_${id}`, call_id: id, namespace, name, status: "completed" };
  if (typeof input === "string") return { type: "custom_tool_call", ...common, input };
  return { type: "function_call", ...common, arguments: JSON.stringify(input) };
}

const responses = {
  name: "openai-responses",
  path: /\/responses$/,
  hasTools: ({ tools, input }) => tools?.length > 0 || input[0]?.type === "additional_tools",
  results: ({ input }) => input.flatMap(({ type, output }) => (type?.endsWith("_call_output") ? [textOf(output)] : [])),
  history: ({ input }) => input,
  stream(answer, { model }) {
    const item = responseItem(answer);
    const response = { id: `resp_${item.id}`, created_at: 1, model };
    const usage = { input_tokens: 1000, output_tokens: 5, total_tokens: 1005 };
    const reasoning = { type: "reasoning", id: `rs_${item.id}`, summary: [], encrypted_content: answer.signature };
    return [
      event("response.created", { response }),
      answer.signature ? event("response.output_item.done", { output_index: 0, item: reasoning }) : "",
      event("response.output_item.added", { output_index: 0, item: answer.call ? item : { ...item, content: [] } }),
      answer.call ? "" : event("response.output_text.delta", { item_id: item.id, output_index: 0, delta: answer.text }),
      event("response.output_item.done", { output_index: 0, item }),
      event("response.completed", { response: { ...response, status: "completed", output: [item], usage } }),
    ];
  },
};

const chat = {
  name: "openai-chat",
  path: /\/chat\/completions$/,
  hasTools: anthropic.hasTools,
  results: ({ messages }) => messages.flatMap(({ role, content }) => (role === "tool" ? [textOf(content)] : [])),
  history: ({ messages }) => messages,
  stream({ text, call }, { model }) {
    const invoked = call && {
      index: 0,
      id: call.id,
      type: "function",
      function: { name: call.name, arguments: JSON.stringify(call.input) },
    };
    const delta = { role: "assistant", ...(call ? { tool_calls: [invoked] } : { content: text }) };
    const chunk = (fields) => data({ id: "chat_1", object: "chat.completion.chunk", model, ...fields });
    return [
      chunk({ choices: [{ index: 0, delta }] }),
      chunk({ choices: [{ index: 0, delta: {}, finish_reason: call ? "tool_calls" : "stop" }] }),
      chunk({ choices: [], usage: { prompt_tokens: 1000, completion_tokens: 5, total_tokens: 1005 } }),
      "data: [DONE]\n\n",
    ];
  },
};

const gemini = {
  name: "gemini",
  path: /:streamGenerateContent/,
  hasTools: anthropic.hasTools,
  results: ({ contents }) =>
    contents
      .flatMap(({ parts }) => parts)
      .flatMap(({ functionResponse: result }) => (result ? [result.response.output ?? result.response.error] : [])),
  history: ({ contents }) => contents,
  stream({ text, call }) {
    const part = call
      ? { functionCall: { name: call.name, args: call.input }, thoughtSignature: btoa(call.id) }
      : { text };
    const usageMetadata = { promptTokenCount: 1000, candidatesTokenCount: 5, totalTokenCount: 1005 };
    return [data({ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }], usageMetadata })];
  },
};

export const DIALECTS = [anthropic, responses, chat, gemini];

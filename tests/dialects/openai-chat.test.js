import { expect, test } from "vitest";
import { openAiChat } from "../../src/main/dialects/openai-chat.ts";
import { outline, replyOf, textsOf, written } from "../support/dialects.js";

const ASK = { role: "user", content: "Go." };
const BODY = {
  max_completion_tokens: 50,
  tools: [
    { type: "function", function: { name: "bash" } },
    { type: "custom", custom: { name: "patch" } },
  ],
  messages: [
    { role: "developer", content: "Be brief." },
    {
      role: "user",
      content: [
        { type: "image_url", image_url: { url: "data:," } },
        { type: "text", text: "Go." },
      ],
    },
    {
      role: "assistant",
      content: null,
      tool_calls: [
        { id: "a", function: { name: "bash", arguments: '{"command":"ls"}' } },
        { id: "b", custom: { name: "patch", input: "+x" } },
      ],
    },
    { role: "tool", tool_call_id: "b", content: "patched" },
    { role: "tool", tool_call_id: "a", content: [{ type: "text", text: "a.js" }] },
    { role: "system", content: "A reminder." },
  ],
};

test("only the leading system messages are the head, and results are paired with their calls by id", () => {
  const prompt = openAiChat.read(BODY);
  expect(prompt.head.tools.map(({ name }) => name)).toEqual(["bash", "patch"]);
  expect(textsOf(prompt.head.system)).toEqual(["Be brief."]);
  expect(outline(prompt)).toEqual([
    ["user", 0, "Go."],
    ["call", 1, "bash"],
    ["call", 1, "patch"],
    ["tool", 1, "patched"],
    ["tool", 1, "a.js"],
    ["system", 1, "A reminder."],
  ]);
  expect(prompt.items.slice(3, 5).map(({ call }) => call.input)).toEqual(["+x", '{"command":"ls"}']);
});

test.each([
  [{}, { structuredOutput: false, maxTokens: 50, unaskedCacheMs: 86_400_000 }],
  [{ response_format: { type: "json_schema" } }, { structuredOutput: true }],
  [{ prompt_cache_retention: "24h" }, { unaskedCacheMs: 86_400_000 }],
])("%j is read as %j", (fields, read) => {
  expect(openAiChat.read({ ...BODY, ...fields })).toMatchObject(read);
});

test.each([
  [[ASK], [{ role: "system", content: "Terse." }, ASK]],
  [
    [{ role: "developer", content: "Own." }, ASK],
    [{ role: "developer", content: "Terse.\n\nOwn." }, ASK],
  ],
])("instructions make no second system message in %j", (messages, expected) => {
  expect(written(openAiChat, { messages }, { instructions: "Terse." })).toEqual({ messages: expected });
});

test("a stream's text, first call and usage are read, with cached tokens as part of the prompt's", () => {
  const usage = { prompt_tokens: 100, prompt_tokens_details: { cached_tokens: 70 }, completion_tokens: 9 };
  const deltas = [{ content: "Ye" }, { content: "s." }, { tool_calls: [{ id: "a" }] }, { tool_calls: [{ id: "b" }] }];
  const events = deltas.map((delta) => ({ choices: [{ delta }], usage: null }));
  expect(replyOf(openAiChat, ...events, { choices: [], usage })).toMatchObject({
    text: "Yes.",
    callId: "a",
    usage: { promptTokens: 100, cacheReadTokens: 70, cacheWriteTokens: 0, completionTokens: 9 },
  });
});

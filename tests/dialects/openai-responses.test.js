import { expect, test } from "vitest";
import { openAiResponses } from "../../src/main/dialects/openai-responses.ts";
import { outline, replyOf, textsOf, written } from "../support/dialects.js";

const part = (text) => [{ type: "input_text", text }];
const TOOLS = { type: "additional_tools", tools: [{ type: "namespace", name: "pith", tools: [{ name: "recall" }] }] };
const BODY = {
  instructions: "Be brief.",
  input: [
    TOOLS,
    { role: "developer", content: part("Be kind.") },
    { role: "user", content: "Go." },
    { type: "reasoning", summary: [], encrypted_content: "sealed" },
    { type: "function_call", call_id: "a", name: "bash", arguments: "{}" },
    { type: "local_shell_call", call_id: "b", action: { command: ["ls"] } },
    { type: "local_shell_call_output", call_id: "b", output: "a.js" },
    { type: "function_call_output", call_id: "a", output: part("done") },
    { type: "web_search_call" },
    { type: "message", role: "assistant", content: [{ type: "output_text", text: "Found." }] },
  ],
};

test("instructions, leading developer messages and tools within the input are the head", () => {
  const { head } = openAiResponses.read(BODY);
  expect(textsOf(head.system)).toEqual(["Be brief.", "Be kind."]);
  expect(head.tools).toMatchObject([{ name: "recall", group: "pith" }]);
});

test("a run of the model's items is one turn, and its reasoning is bound to no prompt", () => {
  const prompt = openAiResponses.read(BODY);
  expect(outline(prompt)).toEqual([
    ["user", 0, "Go."],
    ["call", 1, "bash"],
    ["call", 1, "local_shell_call"],
    ["tool", 1, "a.js"],
    ["tool", 1, "done"],
    ["assistant", 2, "Found."],
  ]);
  expect(prompt.items.slice(3, 5).map(({ call }) => call.input)).toEqual([{ command: ["ls"] }, "{}"]);
  expect(prompt.thinking).toMatchObject([{ after: 1, signature: undefined }]);
});

test.each([
  [
    { input: "Go.", max_output_tokens: 50 },
    { items: [{ role: "user", text: "Go." }], maxTokens: 50, forgetful: false },
  ],
  [{ truncation: "auto" }, { forgetful: true }],
  [{ text: { format: { type: "json_object" } } }, { structuredOutput: true }],
  [{ input: [{ type: "compaction_trigger" }] }, { compaction: true }],
])("%j is read as %j", (fields, read) => {
  expect(openAiResponses.read({ ...BODY, ...fields })).toMatchObject(read);
});

test.each([
  [{ input: "Go.", instructions: "Own." }, { instructions: "Terse.\n\nOwn." }],
  [{ instructions: null, input: "Go." }, { instructions: "Terse." }],
  [{ input: [TOOLS] }, { input: [TOOLS, { type: "message", role: "developer", content: part("Terse.") }] }],
])("instructions lead those of %j, and follow code mode's tools", (body, changed) => {
  expect(written(openAiResponses, body, { instructions: "Terse." })).toEqual({ ...body, ...changed });
});

test("a stream's items count once, though its last event repeats them", () => {
  const output = [BODY.input.at(-1), BODY.input[4]];
  const usage = { input_tokens: 100, input_tokens_details: { cached_tokens: 70 }, output_tokens: 9 };
  const events = output.map((item) => ({ type: "response.output_item.done", item }));
  const streamed = replyOf(openAiResponses, ...events, { type: "response.completed", response: { output, usage } });
  expect(streamed).toMatchObject({
    text: "Found.",
    callId: "a",
    usage: { promptTokens: 100, cacheReadTokens: 70, completionTokens: 9 },
  });
  expect(replyOf(openAiResponses, { output, usage })).toEqual(streamed);
});

import { expect, test } from "vitest";
import { anthropic } from "../../src/main/dialects/anthropic.ts";
import { outline, replyOf, textsOf, written } from "../support/dialects.js";

const text = (words, more) => ({ type: "text", text: words, ...more });
const thinking = (signature) => ({ type: "thinking", thinking: "Hm.", signature });
const use = (id) => ({ type: "tool_use", id, name: "Bash", input: { command: id } });
const image = { type: "image", source: { type: "base64", data: "AAAA" } };
const BILLING = text("x-anthropic-billing-header: 1");
const BODY = {
  max_tokens: 50,
  tools: [
    { name: "Bash", cache_control: { type: "ephemeral", ttl: "1h" } },
    { name: "Rare", defer_loading: true },
  ],
  system: [BILLING, text("Be brief.", { cache_control: { type: "ephemeral" } })],
  messages: [
    { role: "user", content: "Go." },
    { role: "assistant", content: [thinking("one"), text("Two calls."), use("a"), use("b")] },
    {
      role: "user",
      content: [
        { type: "tool_result", tool_use_id: "b", content: "no", is_error: true },
        { type: "tool_result", tool_use_id: "a", content: [image, text("yes")] },
      ],
    },
    { role: "assistant", content: [{ type: "redacted_thinking", data: "x" }] },
    { role: "user", content: [text("And?")] },
    { role: "assistant", content: [thinking("three"), text("Cited.", { citations: [] })] },
  ],
};

test("the head holds the tools, the markers' lifetimes and the system prompt without its billing line", () => {
  const { head, maxTokens } = anthropic.read(BODY);
  expect(head.tools).toMatchObject([
    { name: "Bash", deferred: false },
    { name: "Rare", deferred: true },
  ]);
  expect(head.markers).toEqual([3_600_000, 300_000]);
  expect(textsOf(head.system)).toEqual(["Be brief."]);
  expect(maxTokens).toBe(50);
});

test("results are paired with their calls by id, and thinking is placed among the items", () => {
  const prompt = anthropic.read(BODY);
  expect(outline(prompt)).toEqual([
    ["user", 0, "Go."],
    ["assistant", 1, "Two calls."],
    ["call", 1, "Bash"],
    ["call", 1, "Bash"],
    ["tool", 1, "no"],
    ["tool", 1, "yes"],
    ["user", 2, "And?"],
  ]);
  expect(prompt.items.slice(4, 6).map(({ call, failed }) => [call.input.command, failed])).toEqual([
    ["b", true],
    ["a", undefined],
  ]);
  expect(prompt.thinking.map(({ after, signature }) => [after, Boolean(signature)])).toEqual([
    [1, true],
    [6, true],
    [7, true],
  ]);
});

test.each([
  [{ tool_choice: { type: "tool", name: "Bash" } }, { structuredOutput: true, forgetful: false }],
  [{ context_management: { edits: [{ type: "clear_tool_uses_20250919" }] } }, { forgetful: true }],
  [
    { context_management: { edits: [{ type: "clear_thinking_20251015" }] } },
    { structuredOutput: false, forgetful: false },
  ],
])("%j is read as %j", (fields, read) => {
  expect(anthropic.read({ ...BODY, ...fields })).toMatchObject(read);
});

test("old thinking goes, with its message if that held nothing else, and newer thinking stays", () => {
  const [ask, first, results, , more, last] = BODY.messages;
  expect(written(anthropic, BODY, { thinkingFrom: 7 }).messages).toEqual([
    ask,
    { ...first, content: first.content.slice(1) },
    results,
    more,
    last,
  ]);
});

const CLAUDE_CODE = text("You are Claude Code, Anthropic's official CLI for Claude.");

test.each([
  [undefined, [text("Terse.")]],
  ["Own.", "Terse.\n\nOwn."],
  [[], [text("Terse.")]],
  [
    [BILLING, CLAUDE_CODE, text("Own.")],
    [BILLING, CLAUDE_CODE, text("Terse."), text("Own.")],
  ],
])("instructions lead the system prompt %j, after any preamble", (system, expected) => {
  expect(written(anthropic, { ...BODY, system }, { instructions: "Terse." })).toEqual({ ...BODY, system: expected });
});

test("a stream's later usage updates what the first gave, and cache figures are added to the prompt's", () => {
  const usage = {
    input_tokens: 5,
    cache_read_input_tokens: 70,
    cache_creation_input_tokens: 25,
    cache_creation: { ephemeral_1h_input_tokens: 20 },
  };
  const events = [
    { message: { usage } },
    { delta: { text: "Yes." } },
    { content_block: use("a") },
    { usage: { input_tokens: null, output_tokens: 9 } },
  ];
  expect(replyOf(anthropic, ...events)).toMatchObject({
    text: "Yes.",
    callId: "a",
    usage: {
      promptTokens: 100,
      cacheReadTokens: 70,
      cacheWriteTokens: 25,
      cacheWriteHourTokens: 20,
      completionTokens: 9,
    },
  });
});

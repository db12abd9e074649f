// Every figure here is worked out by hand, from the providers' published prices.
import { describe, expect, test } from "vitest";
import { countTokens } from "../../src/main/accounting/tokenizer.ts";
import { requestRecordSchema } from "../../src/shared/record.ts";
import { startBilled, streaming, usd } from "../support/billing.js";
import { plainReply } from "../support/provider.js";
import { ASK, anthropic, chat, gemini, responses, talk, testRun } from "../support/wires.js";

const near = (value) => expect.closeTo(value, 9);
const run = testRun("cart");

/** Each dialect's reply with this usage, whole and as a stream. */
const REPLIES = {
  anthropic: ({ output_tokens, iterations, server_tool_use, ...start }, fields = {}) => ({
    whole: { type: "message", content: [], usage: { ...start, output_tokens, iterations, server_tool_use }, ...fields },
    streamed: [
      { type: "message_start", message: { usage: { ...start, output_tokens: 1 } } },
      ...(fields.content ?? []).map((content_block) => ({ type: "content_block_start", content_block })),
      {
        type: "message_delta",
        delta: { ...fields, content: undefined },
        usage: { input_tokens: null, output_tokens, iterations, server_tool_use },
      },
    ],
  }),
  "openai-chat": (usage, fields) => ({
    whole: { choices: [{ message: { content: "ok" } }], usage, ...fields },
    streamed: [
      { choices: [{ delta: { content: "ok" } }], usage: null, ...fields },
      { choices: [], usage, ...fields },
    ],
  }),
  "openai-responses": (usage, fields = {}) => ({
    whole: { output: [], error: null, usage, ...fields },
    streamed: [
      { type: "response.created", response: { usage: null, error: null, service_tier: "auto" } },
      ...(fields.output ?? []).map((item) => ({ type: "response.output_item.done", item })),
      { type: "response.completed", response: { usage, ...fields } },
    ],
  }),
  gemini: (usageMetadata) => ({
    whole: { candidates: [], usageMetadata },
    streamed: [{ usageMetadata: { promptTokenCount: usageMetadata.promptTokenCount } }, { usageMetadata }],
  }),
};

const claude = (input_tokens, output_tokens, fields) => ({ input_tokens, output_tokens, ...fields });
const SONNET = { model: "claude-sonnet-4-5-20250929" };
const CACHED = claude(1000, 2000, {
  cache_read_input_tokens: 90_000,
  cache_creation_input_tokens: 9000,
  cache_creation: { ephemeral_1h_input_tokens: 4000 },
});
const CHAT = { prompt_tokens: 100_000, completion_tokens: 1000 };
const RESPONSE = { input_tokens: 100_000, output_tokens: 1000 };
const FALLBACK = claude(400, 200, {
  iterations: [
    claude(500, 0, { type: "message", model: "claude-fable-5" }),
    claude(400, 200, { type: "fallback_message", model: "claude-opus-4-8" }),
  ],
});
const fellBack = (category) => ({ content: [{ type: "fallback", trigger: { type: "refusal", category } }] });

/** `input` and `output` are the invoice's lines; `asked` goes in the request and `served` in the reply. */
// biome-ignore format: a table
const INVOICES = [
  { name: "Claude's five kinds of token", wire: anthropic, asked: SONNET, usage: CACHED,
    input: [[1000, 3], [90_000, 0.3], [5000, 3.75], [4000, 6]], output: [[2000, 15]] },
  { name: "Claude's long context", wire: anthropic, asked: SONNET, usage: claude(250_000, 1000),
    input: [[250_000, 6]], output: [[1000, 22.5]] },
  { name: "Claude's fast mode", wire: anthropic, asked: { model: "claude-opus-5-5", speed: "fast" }, usage: { ...CACHED, speed: "fast" },
    input: [[1000, 8], [90_000, 0.4], [5000, 10], [4000, 16]], output: [[2000, 40]], record: { tier: "fast" } },
  { name: "fast mode that was not granted", wire: anthropic, asked: { model: "claude-opus-5-5", speed: "fast" }, usage: claude(1000, 100, { speed: "standard" }),
    input: [[1000, 4]], output: [[100, 20]] },
  { name: "Claude kept in the US", wire: anthropic, asked: { model: "claude-opus-5-5" }, usage: claude(1000, 100, { inference_geo: "us" }),
    input: [[1000, 4.4]], output: [[100, 22]] },
  { name: "Claude's web searches", wire: anthropic, asked: SONNET, usage: claude(1000, 100, { server_tool_use: { web_search_requests: 3 } }),
    input: [[1000, 3]], output: [[100, 15], [3, 10_000]] },
  { name: "a compaction on the server", wire: anthropic, asked: SONNET,
    usage: claude(2000, 100, { iterations: [claude(98_000, 3000, { type: "compaction" }), claude(2000, 100, { type: "message", model: null })] }),
    input: [[100_000, 3]], output: [[3100, 15]], record: { usage: { promptTokens: 2000 } } },
  { name: "passes that are long only together", wire: anthropic, asked: SONNET,
    usage: claude(300_000, 200, { iterations: [claude(150_000, 100, { type: "message" }), claude(150_000, 100, { type: "message" })] }),
    input: [[300_000, 3]], output: [[200, 15]] },
  { name: "an advisor", wire: anthropic, asked: SONNET,
    usage: claude(1000, 100, { iterations: [claude(1000, 100, { type: "message" }), claude(900, 500, { type: "advisor_message", model: "claude-opus-5" })] }),
    input: [[1000, 3], [900, 5]], output: [[100, 15], [500, 25]] },
  { name: "a fallback after a free refusal", wire: anthropic, asked: { model: "claude-fable-5" }, usage: FALLBACK, served: fellBack("cyber"),
    input: [[400, 5]], output: [[200, 25]] },
  { name: "a fallback after a billed refusal", wire: anthropic, asked: { model: "claude-fable-5" }, usage: FALLBACK, served: fellBack("bio"),
    input: [[500, 10], [400, 5]], output: [[200, 25]] },
  ...["claude-fable-5-2", "claude-mythos-5-2"].map((model) => ({ name: model, wire: anthropic, asked: { model }, usage: CACHED,
    input: [[1000, 8], [90_000, 0.2], [5000, 10], [4000, 16]], output: [[2000, 40]] })),

  { name: "Chat's cache reads", wire: chat, asked: { model: "gpt-5.4" }, usage: { ...CHAT, prompt_tokens_details: { cached_tokens: 80_000 } },
    input: [[20_000, 2.5], [80_000, 0.25]], output: [[1000, 15]] },
  { name: "Chat's flex tier", wire: chat, asked: { model: "gpt-5.4", service_tier: "flex" }, usage: CHAT, served: { service_tier: "flex" },
    input: [[100_000, 1.25]], output: [[1000, 7.5]], record: { tier: "flex" } },
  { name: "a tier that the reply does not name", wire: chat, asked: { model: "gpt-5.4", service_tier: "priority" }, usage: CHAT,
    input: [[100_000, 5]], output: [[1000, 30]] },
  { name: "DeepSeek's cache reads", wire: chat, asked: { model: "deepseek-chat" }, usage: { ...CHAT, prompt_cache_hit_tokens: 99_000, prompt_cache_miss_tokens: 1000 },
    input: [[1000, 0.27], [99_000, 0.07]], output: [[1000, 1.1]], record: { usage: { cacheReadTokens: 99_000 } } },
  { name: "xAI's reasoning, counted beside the completion", wire: chat, asked: { model: "grok-4" }, usage: { ...CHAT, total_tokens: 106_000, completion_tokens_details: { reasoning_tokens: 5000 } },
    input: [[100_000, 3]], output: [[6000, 15]] },
  { name: "Google's thinking, seen only in Chat's total", wire: chat, asked: { model: "gemini-2.5-pro" }, usage: { ...CHAT, total_tokens: 106_000 }, served: { model: "gemini-2.5-pro" },
    input: [[100_000, 1.25]], output: [[6000, 10]] },
  { name: "a total that holds something other than reasoning", wire: chat, asked: { model: "gpt-5.4" }, usage: { ...CHAT, total_tokens: 190_000, completion_tokens_details: { reasoning_tokens: 900 } },
    input: [[100_000, 2.5]], output: [[1000, 15]] },
  { name: "a router's free variant", wire: chat, asked: { model: "deepseek/deepseek-chat:free" }, usage: CHAT,
    input: [], output: [], record: { savedUsd: 0 } },

  { name: "Responses' reads and writes", wire: responses, asked: { model: "gpt-6.1-sol" },
    usage: { ...RESPONSE, input_tokens_details: { cached_tokens: 80_000, cache_write_tokens: 15_000 }, output_tokens_details: { reasoning_tokens: 900 } },
    input: [[5000, 2], [80_000, 0.1], [15_000, 2.5]], output: [[1000, 10]] },
  { name: "Responses' priority tier", wire: responses, asked: { model: "gpt-5.4" }, usage: RESPONSE, served: { service_tier: "priority" },
    input: [[100_000, 5]], output: [[1000, 30]], record: { tier: "priority" } },
  { name: "priority that was not granted", wire: responses, asked: { model: "gpt-5.4", service_tier: "priority" }, usage: RESPONSE, served: { service_tier: "default" },
    input: [[100_000, 2.5]], output: [[1000, 15]] },
  { name: "a tier with no listed price", wire: responses, asked: { model: "gpt-5.4" }, usage: RESPONSE, served: { service_tier: "ultrafast" },
    input: [[100_000, 2.5]], output: [[1000, 15]], record: { priceSource: "estimated" } },
  { name: "Responses' long context", wire: responses, asked: { model: "gpt-5.4" }, usage: { ...RESPONSE, input_tokens: 300_000 },
    input: [[300_000, 5]], output: [[1000, 22.5]] },
  { name: "Responses' web searches", wire: responses, asked: { model: "gpt-5.4" }, usage: RESPONSE,
    served: { output: ["search", "open_page"].map((type) => ({ type: "web_search_call", action: { type } })) },
    input: [[100_000, 2.5]], output: [[1000, 15], [1, 10_000]] },

  { name: "Gemini's reads, thoughts and tool input", wire: gemini,
    usage: { promptTokenCount: 100_000, cachedContentTokenCount: 80_000, toolUsePromptTokenCount: 500, candidatesTokenCount: 100, thoughtsTokenCount: 900 },
    input: [[20_500, 1.25], [80_000, 0.125]], output: [[1000, 10]] },
  { name: "Gemini's long context", wire: gemini, usage: { promptTokenCount: 250_000, candidatesTokenCount: 1000 },
    input: [[250_000, 2.5]], output: [[1000, 15]] },
];

const OWN = { model: "claude-sonnet-4-5", input: 2, output: 20, cacheWriteHour: 5 };
// biome-ignore format: a table
const OWN_PRICES = [
  { name: "the user's price, under a dated id", wire: anthropic, prices: [OWN], asked: SONNET, usage: CACHED,
    input: [[1000, 2], [90_000, 0.2], [5000, 2.5], [4000, 5]], output: [[2000, 20]] },
  { name: "the user's price, past the long-context limit", wire: anthropic, prices: [OWN], asked: SONNET, usage: claude(250_000, 1000),
    input: [[250_000, 4]], output: [[1000, 30]] },
  { name: "the user's price for that very date", wire: anthropic, prices: [{ ...SONNET, input: 1 }, OWN], asked: SONNET, usage: claude(1000, 100),
    input: [[1000, 1]], output: [[100, 15]] },
  { name: "the user's price, in a tier", wire: chat, prices: [{ model: "gpt-5.4", input: 1, output: 2 }], asked: { model: "gpt-5.4-2026-03-05" }, usage: CHAT, served: { service_tier: "priority" },
    input: [[100_000, 2]], output: [[1000, 4]] },
].map((row) => ({ ...row, record: { priceSource: "override" } }));

test.each([...INVOICES, ...OWN_PRICES])("the invoice for $name, whole and streamed", async (row) => {
  const { wire, asked, usage, served, prices = [], input, output } = row;
  const pith = await startBilled();
  await pith.client.call("putGatewaySettings", { body: { prices } });
  const spent = usd(...input, ...output);
  for (const reply of Object.values(REPLIES[wire.dialect](usage, served))) {
    const record = requestRecordSchema.parse(await pith.billed(wire, [ASK], reply, asked));
    expect(record).toMatchObject({
      spentUsd: near(spent),
      costUsd: near(usd(...input)),
      priceSource: "table",
      ...row.record,
    });
    expect(record.usageEstimated).toBeUndefined();
  }
  expect(await pith.totals()).toMatchObject({ spentUsd: near(2 * spent), unknownSpendRequests: 0 });
});

test.each(["deepseek-r1:8b", "deepseek-r1:1.5b-qwen-distill-q4_K_M", "deepseek-r1:latest"])(
  "the local model %s is not billed at its maker's price",
  async (model) => {
    const pith = await startBilled();
    const record = await pith.billed(chat, [ASK], { choices: [], usage: CHAT }, { model });
    expect(record).toMatchObject({ spentUsd: null, priceSource: null, usage: { promptTokens: 100_000 } });
  },
);

test("a price that follows the hour is that of the call's own", async () => {
  const pith = await startBilled();
  const costOf = async () => (await pith.billed(chat, [ASK], { usage: CHAT }, { model: "deepseek-chat" })).costUsd;
  pith.wait(4.4 * 3_600_000);
  expect(await costOf()).toEqual(near(0.027));
  pith.wait(0.2 * 3_600_000);
  expect(await costOf()).toEqual(near(0.0135));
});

describe("a reply that fails after its 200", () => {
  const started = { type: "message_start", message: { usage: claude(5000, 1) } };
  const breaking = (_, response) =>
    void response.write(`data: ${JSON.stringify(started)}\n\n`, () => response.destroy());
  const refusal = REPLIES.anthropic(claude(5000, 0), { stop_reason: "refusal", stop_details: { category: "cyber" } });

  test.each([
    ["overloaded_error", anthropic, [started, { type: "error", error: { type: "overloaded_error" } }]],
    ["connection_lost", anthropic, breaking],
    ["refusal", anthropic, refusal.whole],
    ["refusal", anthropic, refusal.streamed],
    ["server_error", chat, [{ choices: [{ delta: { role: "assistant" } }] }, { error: { type: "server_error" } }]],
    ["error", chat, { error: { code: 502, message: "The secret plan could not be read." } }],
    ["rate_limit_exceeded", responses, [{ type: "error", code: "rate_limit_exceeded" }]],
    [
      "server_error",
      responses,
      [{ type: "response.failed", response: { error: { code: "server_error" }, usage: null } }],
    ],
    [
      "UNAVAILABLE",
      gemini,
      [{ usageMetadata: { promptTokenCount: 5000 } }, { error: { code: 503, status: "UNAVAILABLE" } }],
    ],
  ])("with %s costs and saves nothing, and its retry counts once (%#)", async (failure, wire, reply) => {
    const pith = await startBilled();
    const failed = await pith.billed(wire, [ASK, run], reply);
    expect(failed).toMatchObject({ status: 200, failure, usage: null, spentUsd: null, savedUsd: null });
    const retry = await pith.billed(wire, [ASK, run], plainReply(wire.path));
    expect(retry.conversation).toBe(failed.conversation);
    expect(retry.savedUsd).toBeGreaterThan(0);
    expect(await pith.totals()).toMatchObject({
      spentUsd: retry.spentUsd,
      savedUsd: retry.savedUsd,
      tokensSaved: retry.originalTokens - retry.compressedTokens,
      unbilledRequests: 1,
      unpricedRequests: 0,
    });
  });

  test("is paid for if the failure itself reports usage, and still saves nothing", async () => {
    const pith = await startBilled();
    const response = { status: "failed", error: { code: "server_error" }, usage: RESPONSE };
    await pith.billed(responses, [ASK, run], [{ type: "response.failed", response }], { model: "gpt-5.4" });
    expect(await pith.totals()).toMatchObject({ spentUsd: near(0.265), savedUsd: 0, tokensSaved: 0 });
  });
});

test("a refused request is not blamed on a missing price", async () => {
  const pith = await startBilled();
  await pith.billed(anthropic, [ASK, run], (_, response) => void response.writeHead(401).end("{}"));
  expect(await pith.totals()).toMatchObject({
    tokensSaved: 0,
    unbilledRequests: 1,
    unpricedRequests: 0,
    unknownSpendRequests: 0,
  });
});

describe("usage that never comes is estimated, and labelled so", () => {
  const system = "rule ".repeat(3000);

  test("for a Chat stream that did not ask for it, which goes and returns unchanged", async () => {
    const pith = await startBilled();
    const calling = { tool_calls: [{ function: { arguments: "a".repeat(100) } }] };
    const events = [{ content: "word".repeat(75) }, calling].map((delta) => ({ choices: [{ delta }] }));
    const fields = { model: "gpt-5.4", stream: true, system };
    const first = await pith.billed(chat, [ASK], events, fields);
    const size = countTokens(system) + countTokens(ASK.user) + countTokens(JSON.stringify(chat.body([]).tools[0]));
    expect(first).toMatchObject({ usage: null, usageEstimated: true, spentUsd: near(usd([size, 2.5], [100, 15])) });

    const next = await pith.billed(chat, [ASK, run], events, fields);
    expect(next.spentUsd).toEqual(near(usd([size, 0.25], [next.compressedTokens - size, 2.5], [100, 15])));
    expect(next.savedUsd).toEqual(near(usd([next.originalTokens - next.compressedTokens, 2.5])));
    expect(await pith.totals()).toMatchObject({
      estimatedUsageRequests: 2,
      unknownSpendRequests: 0,
      cacheHitRate: null,
    });

    const { sent, text } = await talk(pith, chat, [ASK], fields);
    expect(sent).toEqual(chat.body([ASK], fields));
    streaming(events)(undefined, { end: (written) => expect(text).toBe(written) });
  });

  test("for the output of a stream that the user cancels", async () => {
    const pith = await startBilled();
    const events = [
      { type: "message_start", message: { usage: claude(5000, 1) } },
      { delta: { thinking: "mull".repeat(200) } },
    ];
    pith.provider.respond = (_, response) => streaming(events)(_, { end: (text) => response.write(text) });
    const record = await pith.recordOf(async () => {
      const reader = (await pith.fetch("POST", anthropic.path, anthropic.body([ASK], SONNET))).body.getReader();
      await reader.read();
      await reader.cancel();
    });
    expect(record).toMatchObject({ usageEstimated: true, spentUsd: near(usd([5000, 3], [200, 15])) });
    expect(record.failure).toBeUndefined();
  });
});

test("a call to /responses/compact is billed, and gets the history as it was sent and nothing shortened anew", async () => {
  const pith = await startBilled();
  const model = { model: "gpt-5.4" };
  const first = await pith.billed(responses, [ASK, run], plainReply(responses.path), model);
  const [shortened] = responses.results(pith.provider.last.body);
  const compact = { ...responses, path: "/v1/responses/compact" };
  const next = testRun("tax");
  const record = await pith.billed(
    compact,
    [ASK, run, next],
    { object: "response.compaction", usage: RESPONSE },
    model,
  );
  expect(record).toMatchObject({ conversation: first.conversation, spentUsd: near(0.265) });
  expect(responses.results(pith.provider.last.body)).toEqual([shortened, next.output]);
});

test.each([
  ["/v1/embeddings", { model: "text-embedding-3-small", input: "cart" }, { prompt_tokens: 100_000 }, 0.002],
  ["/v1/completions", { model: "gpt-5.4", prompt: "cart" }, CHAT, 0.265],
  ["/v1/responses", { model: "gpt-5.4", prompt: { id: "stored" } }, RESPONSE, 0.265],
])("a call to %s with no conversation in it is billed too", async (path, body, usage, spent) => {
  const pith = await startBilled({ respond: () => ({ usage }) });
  const record = await pith.recordOf(() => pith.send(path, body, chat.headers));
  expect(record).toMatchObject({ model: body.model, spentUsd: near(spent), savedUsd: 0 });
  expect(await pith.totals()).toMatchObject({ requests: 1, spentUsd: near(spent) });
  expect((await pith.client.call("listConversations")).conversations).toEqual([]);
});

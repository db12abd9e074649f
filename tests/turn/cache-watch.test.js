// Each price is worked out by hand: the tokens lost, times what a new token costs over a read.
import { describe, expect, test } from "vitest";
import { HOUR_MS, MINUTE_MS } from "../../src/main/time.ts";
import { startBilled, usd } from "../support/billing.js";
import { longConversation } from "../support/long-conversation.js";
import { plainReply } from "../support/provider.js";
import { ASK, anthropic, chat, gemini, responses, testRun } from "../support/wires.js";

const near = (value) => expect.closeTo(value, 9);
const OK = { answer: "ok" };
const MORE = { user: "Go on." };
const PRICE = { input: 2, output: 10, cacheRead: 0.2, cacheWrite: 2.5, cacheWriteHour: 4 };
const MODELS = ["mine", "other", "gemini-2.5-pro", "gemini-2.5-flash"];

/** A conversation whose first request has left 20,000 tokens in the cache. */
async function begin(wire, { streamed, fields, first = [ASK] } = {}) {
  const pith = await startBilled({ settings: { defaultMode: "rtk" } });
  await pith.client.call("putGatewaySettings", { body: { prices: MODELS.map((model) => ({ model, ...PRICE })) } });
  const marked = wire === anthropic;
  const usual = {
    model: "mine",
    system: "Be brief.",
    ...(marked && { cache_control: { type: "ephemeral" } }),
    ...fields,
  };
  function send(steps, { prompt = 20_100, read = 0, text }, changes) {
    const usage = { prompt, read, text, written: marked ? prompt - read : 0 };
    const body = plainReply(wire.path, usage);
    const path = changes?.model && wire === gemini ? wire.path.replace("pro", "flash") : wire.path;
    return pith.billed({ ...wire, path }, steps, streamed ? eventsOf(wire, body) : body, { ...usual, ...changes });
  }
  const opening = await send(first, { prompt: 20_000, read: marked ? 0 : 1024 });
  return { pith, send, opening, lostUsd: usd([20_000, marked ? 2.3 : 1.8]) };
}

function eventsOf(wire, body) {
  if (wire === responses)
    return [
      { type: "response.output_item.done", item: body.output[0] },
      { type: "response.completed", response: body },
    ];
  if (wire === chat) return [{ choices: [{ index: 0, delta: { content: "ok" } }] }, { choices: [], usage: body.usage }];
  if (wire === gemini) return [{ ...body, candidates: [{ ...body.candidates[0], finishReason: "STOP" }] }];
  return [
    { type: "message_start", message: { ...body, content: [] } },
    { type: "content_block_delta", delta: { type: "text_delta", text: "ok" } },
    { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: body.usage },
  ];
}

const otherTools = (wire) => ({ tools: JSON.parse(JSON.stringify(wire.body([]).tools).replace(/"name":"/, "$&new_")) });
const CASES = [anthropic, chat, responses, gemini].flatMap((wire) =>
  [false, true].map((streamed) => ({ wire, streamed })),
);

describe.each(CASES)("$wire.name, streamed: $streamed", ({ wire, streamed }) => {
  test("a miss names its cause and its price, and Live sums them", async () => {
    const { pith, send, opening } = await begin(wire, { streamed });
    expect(opening.cacheMiss).toBeUndefined();
    const steps = [ASK];
    let cached = 20_000;
    let changes = {};
    const extra = wire === anthropic ? 2.3 : 1.8;
    const expected = [];
    async function missed(cause, change) {
      changes = { ...changes, ...change };
      steps.push(OK, MORE);
      const { cacheMiss } = await send(steps, { prompt: cached + 100 }, changes);
      expect(cacheMiss).toMatchObject({ cause, tokens: cached, usd: near(usd([cached, extra])) });
      expected.unshift({ cause, requests: 1, tokens: cached, usd: near(usd([cached, extra])) });
      cached += 100;
      return cacheMiss;
    }
    pith.wait(42 * MINUTE_MS);
    expect(Math.round((await missed("pause")).pauseMs / MINUTE_MS)).toBe(42);
    await missed("tools", otherTools(wire));
    await missed("system", { system: "Be long." });
    await missed("unknown");
    await missed("model", { model: "other" });
    expect((await pith.client.call("getOverview")).byCacheMiss).toEqual(expected);
  });

  test("a client that clears an old result has rewritten its history", async () => {
    const run = testRun("cart");
    const { send, lostUsd } = await begin(wire, { streamed, first: [ASK, run] });
    const { cacheMiss } = await send([ASK, { ...run, output: "[cleared]" }, OK, MORE], {});
    expect(cacheMiss).toEqual({ cause: "history", tokens: 20_000, usd: near(lostUsd) });
  });
});

test("a read of nearly all is no miss, however much is new", async () => {
  const { send } = await begin(chat);
  expect((await send([ASK, OK, MORE], { prompt: 90_000, read: 19_200 })).cacheMiss).toBeUndefined();
});

test("a provider that has never reported a cache has none to miss", async () => {
  const pith = await startBilled();
  for (const steps of [[ASK], [ASK, OK, MORE]]) {
    const record = await pith.billed(chat, steps, plainReply(chat.path, { prompt: 20_000 }), { model: "llama" });
    expect([record.cacheMiss, record.cache]).toEqual([undefined, undefined]);
  }
});

test("a pause within the cache's life is not blamed, and the life is shown", async () => {
  const { pith, send, opening } = await begin(anthropic, {
    fields: { cache_control: { type: "ephemeral", ttl: "1h" } },
  });
  expect(opening.cache).toEqual({ until: opening.timestamp + HOUR_MS, promised: true });
  pith.wait(50 * MINUTE_MS);
  expect((await send([ASK, OK, MORE], {})).cacheMiss.cause).toBe("unknown");
});

test("a changed head is not blamed when history after it was read", async () => {
  const { send } = await begin(chat);
  const { cacheMiss } = await send([ASK, OK, MORE], { read: 12_000 }, { system: "Be long." });
  expect(cacheMiss).toEqual({ cause: "unknown", tokens: 8000, usd: near(usd([8000, 1.8])) });
});

test("a rewind is no pause, and a compaction no miss", async () => {
  const { pith, send } = await begin(anthropic);
  const steps = [ASK];
  for (let turn = 0; turn < 2; turn++) {
    pith.wait(4 * MINUTE_MS);
    steps.push(OK, MORE);
    await send(steps, { read: 20_000 });
  }
  expect((await send([ASK, OK, { user: "Another way." }], {})).cacheMiss.cause).toBe("history");
  const summary = { user: "This session is being continued from a previous one. The cart is fixed." };
  expect((await send([summary, OK, MORE], { prompt: 9000 })).cacheMiss).toBeUndefined();
});

test("a pause over a restart is still named", async () => {
  const { pith, send, lostUsd } = await begin(anthropic);
  await pith.restart();
  pith.wait(6 * MINUTE_MS);
  expect((await send([ASK, OK, MORE], {})).cacheMiss).toMatchObject({ cause: "pause", usd: near(lostUsd) });
});

test("Pith owns up to the cache that its checkpoint lost, at the price in its payback", async () => {
  const pith = await startBilled({ settings: { defaultMode: "off" } });
  function send(turns, usage) {
    pith.provider.respond = ({ url }) => plainReply(url, usage);
    return pith.recordOf(() => pith.send(chat.path, { model: "gpt-5", messages: longConversation(turns) }));
  }
  const first = await send(30, { prompt: 60_000, read: 50_000 });
  await pith.configure({
    defaultMode: "aggressive",
    contextBudget: { mode: "floor", policy: "absolute", absoluteBudget: 9000 },
  });
  const { checkpoint, cacheMiss, conversation } = await send(31, { prompt: 15_000, read: 0 });
  expect(conversation).toBe(first.conversation);
  expect(cacheMiss.cause).toBe("checkpoint");
  expect(cacheMiss.usd).toEqual(near(usd([cacheMiss.tokens, 1.25 - 0.125])));
  expect(cacheMiss.usd).toBeCloseTo(checkpoint.costUsd, 5);
});

import { expect, test } from "vitest";
import { checkpointsOf } from "../../../src/main/records/checkpoints.ts";
import { conversationEndpoints } from "../../../src/shared/api/conversations.ts";
import { startPith } from "../../support/gateway.js";
import { longConversation } from "../../support/long-conversation.js";
import { recordWith } from "../../support/records.js";

const call = (saved, fields) =>
  recordWith({
    originalTokens: 50_000,
    compressedTokens: 50_000 - saved,
    outputs: [],
    cacheReadPrice: 1 / 1024,
    ...fields,
  });
const costing = (costUsd) => ({ checkpoint: { reason: "why", costUsd } });

test("a checkpoint is credited with what it removed, not with what was saved before or by the filters", () => {
  const outputs = [{ program: "make", filter: "make", originalTokens: 900, tokensSaved: 300 }];
  const calls = [call(700), call(2024, { ...costing(2.5), outputs }), call(2100), call(2200), call(2300)];
  expect(checkpointsOf(calls)).toMatchObject([
    { requestId: calls[1].id, tokensRemoved: 1024, costUsd: 2.5, recoveredUsd: 4, paybackCalls: 3, callsSince: 4 },
  ]);
});

test.each([
  ["is still to come", [call(1024, costing(5)), call(1024)], { recoveredUsd: 2, paybackCalls: 5 }],
  ["is at once when it was free", [call(1024, costing(0))], { recoveredUsd: 1, paybackCalls: 0 }],
  ["stops when the originals come back", [call(1024, costing(5)), call(0)], { recoveredUsd: 1, paybackCalls: null }],
  ["is unknown with no price", [call(1024, costing(null))], { recoveredUsd: null, paybackCalls: null }],
])("payback %s", (_, calls, expected) => {
  expect(checkpointsOf([call(0), ...calls])).toMatchObject([expected]);
});

test("an older record's payback is at the price that its prompt was charged", () => {
  // 300 uncached tokens and 300 reads cost 330 times the input price, here $10 a million.
  const older = call(1000, { ...costing(1), cacheReadPrice: undefined, costUsd: 0.0033, priceSource: "override" });
  expect(checkpointsOf([call(0), older])[0].recoveredUsd).toBeCloseTo(1000 * 1e-6, 9);
});

test("conversations are listed newest first, each with its calls and checkpoints", async () => {
  const pith = await startPith({ settings: { defaultMode: "aggressive" } });
  const send = (...args) =>
    pith.recordOf(() => pith.send("/v1/chat/completions", { model: "gpt-5", messages: longConversation(...args) }));
  const records = [await send(30), await send(31)];
  const other = await send(0, "Another task.");

  const { conversations } = await pith.client.call("listConversations");
  expect(conversations.map(({ id, requests }) => [id, requests])).toEqual([
    [other.conversation, 1],
    [records[0].conversation, 2],
  ]);
  expect(conversations[1].savedUsd).toBeCloseTo(records[0].savedUsd + records[1].savedUsd, 10);

  pith.provider.respond = (_, response) => void response.writeHead(429).end();
  await send(32);
  const shown = await pith.client.call("getConversation", { params: { id: records[0].conversation } });
  expect(conversationEndpoints.getConversation.response.parse(shown)).toEqual(shown);
  expect(shown.calls).toMatchObject(
    records.map(({ id, turn, originalTokens, compressedTokens }) => ({ id, turn, originalTokens, compressedTokens })),
  );
  expect(shown.checkpoints).toMatchObject([{ requestId: records[0].id, costUsd: 0, paybackCalls: 0, callsSince: 2 }]);
  expect(shown.checkpoints[0].recoveredUsd).toBeGreaterThan(0);
  expect(shown.spentUsd).toBeCloseTo(2 * (1000 * 1.25 + 5 * 10) * 1e-6, 9);

  await pith.client.call("putGatewaySettings", { body: { prices: [{ model: "gpt-5", input: 50 }] } });
  expect(await pith.client.call("getConversation", { params: { id: shown.id } })).toEqual(shown);

  await expect(pith.client.call("getConversation", { params: { id: "gone" } })).rejects.toMatchObject({ status: 404 });
});

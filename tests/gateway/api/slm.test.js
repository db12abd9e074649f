import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDir, startPith } from "../../support/gateway.js";
import { explanation, longConversation } from "../../support/long-conversation.js";
import { writeTinyModel } from "../../support/tiny-model.js";

const PATIENT = { modelTimeoutMs: 50_000 };
const startUltra = (ultra) => startPith({ settings: { defaultMode: "ultra", ultraEngine: "slm", ultra } });

async function sendLong(pith, turns = 30) {
  const body = { model: "gpt-5", messages: longConversation(turns) };
  const record = await pith.recordOf(() => pith.send("/v1/chat/completions", body));
  return { record, sent: pith.provider.last.body.messages };
}

test("the model prunes old prose, and what it made is replayed on the next turn", async () => {
  const pith = await startUltra({ modelPath: writeTinyModel(scratchDir()), ...PATIENT });
  const { record, sent } = await sendLong(pith);
  expect(record.ultraTier).toBe("slm");
  expect(record.techniquesUsed).toContain("ultra-slm");
  const old = sent[1].content;
  expect(old.length).toBeLessThan(explanation(1).length);
  expect(old).toContain("`loadCart1` in src/cart/part1.ts.");
  expect(old).toContain("We must not drop the index.");
  expect(old.match(/stale entry/g)).toHaveLength(8);
  expect(old).toMatch(/\[pith: \d+ characters/);
  expect((await sendLong(pith, 31)).sent.slice(0, sent.length)).toEqual(sent);
});

test.each([
  ["no model", () => ({}), /ultra\.modelPath is not set/],
  ["a missing model", () => ({ modelPath: join(scratchDir(), "gone"), ...PATIENT }), /gone does not exist/],
  ["a time-out", () => ({ modelPath: writeTinyModel(scratchDir()), modelTimeoutMs: 1 }), /took over 1 ms/],
])("with %s the heuristic runs, and the record says so", async (_, ultra, cause) => {
  const { record, sent } = await sendLong(await startUltra(ultra()));
  expect(record.ultraTier).toBe("heuristic-fallback");
  expect(record.skips).toContainEqual({ step: "ultra-slm", reason: expect.stringMatching(cause) });
  expect(sent[1].content.length).toBeLessThan(explanation(1).length);
});

test("setting a model and testing one need the token; clearing it does not", async () => {
  const pith = await startPith();
  const modelPath = writeTinyModel(scratchDir());
  const put = (ultra) => pith.fetch("PUT", "/api/settings/compression", { ultra });
  expect((await put({ modelPath })).status).toBe(401);
  expect((await pith.fetch("POST", "/api/compression/slm/test", { modelPath })).status).toBe(401);
  await pith.configure({ ultra: { modelPath } });
  expect((await put({ modelPath, compressionRate: 0.6 })).status).toBe(200);
  expect((await put({ modelPath: null })).status).toBe(200);
});

test("a preview runs the saved model, and opens no other path", async () => {
  const pith = await startUltra({ modelPath: writeTinyModel(scratchDir()) });
  const preview = (config) =>
    pith.client.call("preview", { body: { mode: "ultra", messages: longConversation(30), config } });
  expect((await preview({ ultraEngine: "slm", ultra: PATIENT })).techniquesUsed).toContain("ultra-slm");
  const other = await preview({ ultra: { modelPath: writeTinyModel(scratchDir()), ...PATIENT } });
  expect(other.techniquesUsed).not.toContain("ultra-slm");
  expect(other.skips.map(({ reason }) => reason).join()).toContain("only the saved ultra.modelPath is loaded");
});

test("the test route shows the model at work, and reads its files afresh", async () => {
  const modelPath = writeTinyModel(scratchDir());
  const pith = await startPith({ settings: { ultra: { modelPath } } });
  const run = (body) => pith.client.call("testModel", { body });
  expect(await run({ text: "the cache is stale" })).toMatchObject({
    weightsPath: join(modelPath, "onnx/model.onnx"),
    pruned: "cache stale",
  });
  writeTinyModel(modelPath, { labels: 3 });
  await expect(run()).rejects.toMatchObject({ status: 422, message: expect.stringContaining("two logits") });
  await expect(run({ modelPath: "models/bert" })).rejects.toThrow("is not an absolute path");
});

test("with prewarming the model is loaded as the gateway starts, and a failure is logged", async () => {
  const lines = [];
  const settings = { ultraSlmPrewarm: true, ultra: { modelPath: join(scratchDir(), "gone") } };
  const pith = await startPith({ settings, echo: { write: (line) => lines.push(line) } });
  await pith.restart(() => lines.splice(0));
  await expect.poll(() => lines.join()).toContain("gone does not exist");
});

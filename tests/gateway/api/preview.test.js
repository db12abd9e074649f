import { expect, test } from "vitest";
import { startPith } from "../../support/gateway.js";
import { Session } from "../../support/session.js";
import { ASK, talk, testRun, WIRES } from "../../support/wires.js";

const run = testRun("cart");
const preview = (pith, body) => pith.fetch("POST", "/api/compression/preview", body);
const previewed = async (pith, body) => (await preview(pith, body)).json();

test("the guide's call works as written, and reaches no provider", async () => {
  const pith = await startPith();
  const result = await previewed(pith, '{"mode":"rtk","messages":[{"role":"tool","content":"npm test output here"}]}');
  expect(result).toMatchObject({ mode: "rtk", compressed: "tool: npm test output here", tokensSaved: 0 });
  expect(pith.provider.requests).toEqual([]);
});

test.each(WIRES)("a request in $name is previewed as it would be sent", async (wire) => {
  const pith = await startPith();
  const { segments } = await previewed(pith, { mode: "rtk", request: wire.body([ASK, run]) });
  expect(segments.map(({ after }) => after)).toEqual((await talk(pith, wire, [ASK, run])).results);
});

test("the segment holds both texts, and the steps add up to the saving", async () => {
  const pith = await startPith();
  const messages = [{ role: "tool", content: run.output }];
  const result = await previewed(pith, { mode: "rtk", command: run.command, messages });
  const [{ before, after }] = result.segments;
  expect([`tool: ${before}`, `tool: ${after}`]).toEqual([result.original, result.compressed]);
  expect(result.savingsPct).toBeGreaterThan(70);
  expect(result.steps.reduce((sum, { tokensSaved }) => sum + tokensSaved, 0)).toBeCloseTo(result.tokensSaved, -0.5);
});

test.each([
  [{ mode: "rtk" }, "messages"],
  [{ mode: "turbo", messages: [{ role: "user", content: "a" }] }, "mode"],
  [{ messages: [{ role: "user", content: "a" }], config: { rtkConfig: { intensity: 1 } } }, "rtkConfig.intensity"],
])("%j is a 400 that names the field", async (body, field) => {
  const response = await preview(await startPith(), body);
  expect(response.status).toBe(400);
  expect((await response.json()).error.message).toContain(field);
});

test("the preview runs the default combo, and ages no cached request that the gateway would not", async () => {
  const pith = await startPith();
  const { body } = new Session().read("cart").idle(25);
  expect(
    await previewed(pith, { mode: "aggressive", request: body, config: { cacheAware: { ageCachedHistory: false } } }),
  ).toMatchObject({
    mode: "standard",
    tokensSaved: 0,
  });

  const { id } = (await pith.client.call("listCombos")).combos.find(({ isDefault }) => isDefault);
  await pith.client.call("updateCombo", { params: { id }, body: { pipeline: [{ engine: "lite" }] } });
  const { techniquesUsed } = await previewed(pith, { mode: "stacked", request: WIRES[0].body([ASK, run]) });
  expect(techniquesUsed).not.toContain("rtk-filter");
});

test("a recent conversation is tried whole, with the prose and results that went unchanged", async () => {
  const pith = await startPith({ settings: { defaultMode: "off" } });
  const wordy = {
    user: "Hi there! Could you please fix the parser? It basically hangs when the input is empty. Thanks!",
  };
  const steps = [wordy, run, testRun("tax")];
  let record;
  for (const length of [1, 2, 3, 3]) record = await pith.recordOf(() => talk(pith, WIRES[0], steps.slice(0, length)));
  expect((await pith.client.call("listPreviewable")).requests).toEqual([record]);

  const body = { conversation: record.conversation, mode: "stacked" };
  const { segments } = await pith.client.call("preview", { body });
  expect(segments.map(({ before }) => before)).toEqual([wordy.user, run.output, steps[2].output]);
  expect((await preview(pith, body)).status).toBe(401);
  await pith.client.call("eraseEverything");
  await expect(pith.client.call("preview", { body })).rejects.toMatchObject({ status: 404 });
});

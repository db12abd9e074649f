import { expect, test } from "vitest";
import { startPith } from "../support/gateway.js";
import { ASK, chat, talk, testRun } from "../support/wires.js";

const planOf = (pith, query = {}) => pith.client.call("getPlan", { query });

test.each([
  ["balanced", { intensity: "aggressive", fixed: false }, null],
  ["stacked", { intensity: "standard", fixed: true }, { intensity: "full", fixed: true }],
  ["ultra", { intensity: "aggressive", fixed: true }, { intensity: "full", fixed: true }],
  ["aggressive", { intensity: "standard", fixed: true }, { intensity: "full", fixed: true }],
  ["standard", null, { intensity: "lite", fixed: false }],
])("in %s it says at which intensity each engine runs, and who decides", async (defaultMode, rtk, caveman) => {
  const pith = await startPith({ settings: { defaultMode, rtkConfig: { intensity: "aggressive" } } });
  expect(await planOf(pith)).toMatchObject({ rtk, caveman });
});

test("Stacked runs the default combo, with its terse replies, until it is given steps of its own", async () => {
  const pith = await startPith({ settings: { defaultMode: "stacked" } });
  const body = { name: "Quiet", pipeline: [{ engine: "lite" }], outputMode: true, isDefault: true };
  await pith.client.call("createCombo", { body });
  const styles = [{ id: "terse-prose", level: "full", added: true }];
  expect(await planOf(pith)).toMatchObject({ comboName: "Quiet", pipeline: body.pipeline, styles });
  const { block } = await pith.client.call("outputStyles");
  expect((await talk(pith, chat, [ASK])).history[0].content).toContain(block.text);

  const { stackedPipeline } = await pith.configure({ stackedPipelineExplicit: true });
  expect(await planOf(pith)).toMatchObject({ comboName: null, pipeline: stackedPipeline, styles: [] });
  expect((await talk(pith, chat, [{ user: "Again." }, testRun("cart")])).results[0]).toContain("passing tests");
});

test.each([
  [{}, { mode: "stacked", tokens: 32_000 }],
  [{ contextBudget: { mode: "floor" } }, null],
  [{ activeComboId: "coding-agent-stack" }, null],
  [{ enabled: false }, null],
])("with %j auto-trigger is %j", async (settings, autoTrigger) => {
  const pith = await startPith({ settings: { autoTriggerTokens: 32_000, ...settings } });
  expect((await planOf(pith)).autoTrigger).toEqual(autoTrigger);
});

test("the lifetimes follow the thresholds, of which the shortest holds for Balanced too", async () => {
  const pith = await startPith({ settings: { aggressive: { thresholds: { verbatim: 6, light: 9 } } } });
  expect((await planOf(pith)).aging).toMatchObject({ level: "balanced", turns: { spent: 6, open: 6, read: 20 } });
  expect((await planOf(pith, { mode: "aggressive" })).aging.turns).toMatchObject({ spent: 6, read: 9, working: 20 });
  expect((await planOf(pith, { mode: "rtk" })).aging).toBeNull();
  await pith.configure({ aggressive: { summarizerEnabled: false } });
  expect((await planOf(pith)).aging.turns).toBeNull();
});

import { expect, onTestFinished, test, vi } from "vitest";
import { startPith } from "../support/gateway.js";
import { plainReply } from "../support/provider.js";
import { addCombo, addProvider, asking, refusing } from "./harness.js";

const planOf = ({ headers }) => headers.get("x-omniroute-compression");

async function startFallback(respond, options) {
  const pith = await startPith(options);
  const first = await addProvider(pith, "first", { respond });
  const second = await addProvider(pith, "second");
  const combo = await addCombo(pith, "free-tier-fallback", ["first/kimi", { provider: "second", model: "qwen" }]);
  const ask = (turns, headers) => pith.send("/v1/messages", asking("free-tier-fallback", turns), headers);
  const change = (body) => pith.fetch("PUT", `/api/combos/${combo.id}`, body).then((response) => response.json());
  const assign = (routingComboIds) =>
    pith.client.call("putAssignments", { params: { id: "coding-agent-stack" }, body: { routingComboIds } });
  return { pith, first, second, combo, ask, change, assign };
}

test.each([
  ["a 429", refusing(429)],
  ["a 503", refusing(503)],
  ["a dropped connection", (_received, response) => void response.destroy()],
])("after %s the next target answers, each with its own key and model", async (_failure, respond) => {
  const { pith, first, second, ask, assign } = await startFallback(respond);
  await assign(["free-tier-fallback"]);
  const record = await pith.recordOf(() => ask());
  expect([first, second].map(({ last }) => [last.body.model, last.headers["x-api-key"]])).toEqual([
    ["kimi", "first-secret"],
    ["qwen", "second-secret"],
  ]);
  expect(record).toMatchObject({ status: 200, provider: "second", model: "qwen", source: "routing-override" });
  expect(record).toMatchObject({ mode: "stacked", compressionComboId: "coding-agent-stack" });
});

test("a 400 is the client's to see, and so is the last target's failure", async () => {
  const { first, second, ask } = await startFallback(refusing(400));
  expect([(await ask()).status, second.requests]).toEqual([400, []]);
  first.respond = refusing(500);
  second.respond = refusing(429);
  expect(await ask()).toMatchObject({ status: 429, text: expect.stringContaining("refused with 429") });
});

test("a conversation stays on the target that holds its cache, across a restart, until that has expired", async () => {
  const { pith, first, second, ask } = await startFallback(refusing(429));
  const counts = () => [first.requests.length, second.requests.length];
  await ask(["one"]);
  first.respond = ({ url }) => plainReply(url);
  await ask(["one", "ok", "two"]);
  await pith.restart();
  await ask(["one", "ok", "two", "ok", "three"]);
  expect(counts()).toEqual([1, 3]);
  await ask(["another conversation"]);
  expect(counts()).toEqual([2, 3]);
  vi.setSystemTime(Date.now() + 2 * 3_600_000);
  onTestFinished(() => vi.useRealTimers());
  await ask(["one", "ok", "two", "ok", "three", "ok", "four"]);
  expect(counts()).toEqual([3, 3]);
});

test("a subscription login reaches its own default upstream and no other target", async () => {
  const pith = await startPith();
  const busy = await addProvider(pith, "busy", { respond: refusing(429) });
  await addCombo(pith, "mix", ["openai/gpt", "gemini/flash", "busy/m", "anthropic/claude"]);
  const authorization = "Bearer sk-ant-oat-login";
  await pith.send("/v1/messages", asking("combo/mix"), { authorization });
  expect(JSON.stringify(busy.last.headers)).not.toContain("login");
  expect(pith.provider.requests.map(({ body, headers }) => [body.model, headers.authorization])).toEqual([
    ["claude", authorization],
  ]);
});

test("when no target speaks the dialect, the error says so in that API's shape", async () => {
  const pith = await startPith();
  await addCombo(pith, "chat-only", ["openai/gpt", "typo/m"]);
  const { status, text } = await pith.send("/v1/messages", asking("chat-only"));
  expect([status, JSON.parse(text).type, pith.provider.requests]).toEqual([400, "error", []]);
  expect(JSON.parse(text).error.message).toMatch(
    /gpt: it speaks OpenAI .* not Anthropic Messages; typo\/m: no provider/,
  );
});

test("a combo can name others, in a circle too, and follows their renaming", async () => {
  const { pith, second, combo } = await startFallback(refusing(429));
  const { call } = pith.client;
  const ref = (comboName) => ({ kind: "combo-ref", comboName });
  await addCombo(pith, "outer", [ref("free-tier-fallback")]);
  const params = { id: combo.id };
  await call("updateRoutingCombo", { params, body: { name: "inner", models: [ref("outer"), ...combo.models] } });
  await pith.send("/v1/messages", asking("outer"));
  expect(second.last.body.model).toBe("qwen");
  await expect(call("deleteRoutingCombo", { params })).rejects.toThrow('routing combo "outer"');
});

test("an assignment outranks the mode, which outranks the settings; the header outranks all", async () => {
  const settings = { comboOverrides: { "free-tier-fallback": "standard" } };
  const { ask, change, assign, combo } = await startFallback(undefined, { settings });
  expect(planOf(await ask())).toBe("standard; source=routing-override");
  expect(await change({ compressionOverride: "lite" })).toMatchObject({ config: { compressionMode: "lite" } });
  expect(planOf(await ask())).toBe("lite; source=routing-override");
  await assign([combo.id]);
  expect(planOf(await ask())).toBe("stacked; source=routing-override");
  expect(planOf(await ask(undefined, { "x-omniroute-compression": "off" }))).toBe("off; source=request-header");
  await assign([]);
  await change({ compressionOverride: "" });
  expect(planOf(await ask())).toBe("balanced; source=default");
});

test("an assignment survives a new name, and goes with its routing combo", async () => {
  const { pith, combo, assign } = await startFallback();
  const params = { id: combo.id };
  await assign([combo.name]);
  const renamed = await pith.client.call("updateRoutingCombo", { params, body: { name: "renamed" } });
  expect(renamed.compressionComboId).toBe("coding-agent-stack");
  await pith.client.call("deleteRoutingCombo", { params });
  expect(await pith.client.call("deleteCombo", { params: { id: "coding-agent-stack" } })).toEqual({ ok: true });
});

test("the compressionOverride object sets the mode, and its id is kept", async () => {
  const { pith, ask, change } = await startFallback();
  const shape = {
    id: "coding-combo",
    strategy: "priority",
    config: { auto: { weights: { taskFit: 0.5 }, modePack: "quality-first" } },
    compressionOverride: { mode: "aggressive", stackedPipelines: ["rtk", "caveman"], preserveToolDefinitions: true },
  };
  const created = await pith.fetch("POST", "/api/combos", shape);
  expect([created.status, await created.json()]).toMatchObject([
    201,
    { id: "coding-combo", name: "coding-combo", mode: "aggressive" },
  ]);
  expect(await change(shape)).toMatchObject({ name: "free-tier-fallback", config: shape.config });
  expect(planOf(await ask())).toBe("aggressive; source=routing-override");
});

test("modePack stacked stacks, and a strategy that Pith lacks runs as priority with a warning", async () => {
  const { first, ask, change } = await startFallback();
  const { warnings } = await change({ strategy: "auto", config: { auto: { modePack: "stacked" } } });
  expect(warnings).toEqual(['Pith lacks the strategy "auto", so this runs as "priority".']);
  expect([planOf(await ask()), first.requests.length]).toEqual(["stacked; source=routing-override", 1]);
});

test("outputMode caveman asks for terse replies", async () => {
  const { pith, first, ask, change } = await startFallback();
  await change({ strategy: "auto", config: { auto: { outputMode: "caveman" } } });
  expect((await pith.recordOf(() => ask())).outputStyles).toEqual(["terse-prose"]);
  expect(JSON.stringify(first.last.body.system)).toContain("[OmniRoute Output Styles]");
});

test("mode cache-aware runs the stacked pipeline without the steps that rewrite history", async () => {
  const stackedPipeline = [{ engine: "rtk" }, { engine: "ultra" }];
  const settings = { stackedPipeline, cacheAware: { ageCachedHistory: true } };
  const { pith, ask, change } = await startFallback(undefined, { settings });
  const combo = await change({ compressionOverride: { mode: "cache-aware" } });
  expect(planOf(await ask())).toBe("stacked; source=routing-override");
  expect(combo.plan.pipeline).toEqual([{ engine: "rtk" }]);

  await pith.configure({ stackedPipeline: [] });
  const body = { pipeline: [{ engine: "caveman" }, { engine: "aggressive" }] };
  await pith.client.call("updateCombo", { params: { id: "default-caveman" }, body });
  expect((await change({ compressionOverride: "cache-aware" })).plan.pipeline).toEqual([{ engine: "caveman" }]);
});

test("the list of models gains the combos that the client can use, even when the upstream refuses", async () => {
  const pith = await startPith({ respond: () => ({ object: "list", data: [{ id: "real" }] }) });
  const listed = async (headers) => (await (await pith.fetch("GET", "/v1/models", undefined, headers)).json()).data;
  expect(await listed()).toEqual([{ id: "real" }]);
  await addCombo(pith, "for-codex", ["openai/gpt"]);
  await addCombo(pith, "for-claude", ["anthropic/claude"]);
  await addCombo(pith, "resting", ["openai/gpt"], { isActive: false });
  expect(await listed()).toMatchObject([{ id: "real" }, { id: "for-codex", object: "model" }]);
  pith.provider.respond = refusing(401);
  expect(await listed({ "anthropic-version": "2023-06-01" })).toMatchObject([{ id: "for-claude", type: "model" }]);
  expect((await pith.send("/v1/chat/completions", asking("resting"))).text).toContain("switched off");
});

test("bad input is refused, with nothing changed", async () => {
  const { pith, combo, change } = await startFallback();
  await expect(addCombo(pith, "FREE-tier-fallback", [])).rejects.toMatchObject({ details: [{ field: "name" }] });
  await expect(addCombo(pith, undefined, [])).rejects.toMatchObject({ details: [{ field: "name" }] });
  expect((await change({ colour: "red" })).error.details).toEqual([{ field: "colour", message: "unknown key" }]);
  expect((await change({ compressionOverride: "turbo" })).error.message).toContain("cache-aware");
  expect(await pith.client.call("listRoutingCombos")).toEqual({ combos: [combo] });
});

test("a target that names no model is refused with what a target looks like", async () => {
  const pith = await startPith();
  await expect(addCombo(pith, "a", ["groq/"])).rejects.toThrow("must name a model after the slash");
  await expect(addCombo(pith, "a", [{ name: "kimi" }])).rejects.toThrow('must be "provider/model"');
});

test("a combo is found by the id that it was given, whatever its name, and no other may take that", async () => {
  const pith = await startPith();
  await addCombo(pith, "Coding", [], { id: "coding-combo" });
  const response = await pith.fetch("PUT", "/api/combos/coding-combo", { description: "Long sessions" });
  expect(await response.json()).toMatchObject({ id: "coding-combo", name: "Coding", description: "Long sessions" });
  for (const id of ["coding-combo", "Coding"]) {
    await expect(addCombo(pith, "other", [], { id })).rejects.toMatchObject({ details: [{ field: "id" }] });
  }
  await expect(addCombo(pith, "coding-combo", [])).rejects.toMatchObject({ details: [{ field: "name" }] });
});

test("a top-level compressionMode sets the mode, and clears it", async () => {
  const { ask, change } = await startFallback(undefined, {
    settings: { comboOverrides: { "free-tier-fallback": "rtk" } },
  });
  await change({ compressionMode: "lite" });
  expect(planOf(await ask())).toBe("lite; source=routing-override");
  expect((await change({ compressionMode: "turbo" })).error.details).toMatchObject([{ field: "compressionMode" }]);
  expect((await change({ compressionMode: 7 })).error.message).toMatch(/cache-aware, ""$/);
  await change({ compressionMode: null });
  expect(planOf(await ask())).toBe("balanced; source=default");
});

test.each(["meta-llama/llama-3.3-70b", "anthropic/claude-sonnet-4.5", "first/kimi"])(
  "a target at the default upstream keeps the whole name %s, also when the combo is read and sent back",
  async (model) => {
    const { pith, first } = await startFallback();
    const combo = await addCombo(pith, "whole", [{ model, providerId: null }]);
    const saved = await pith.client.call("updateRoutingCombo", { params: { id: combo.id }, body: combo });
    expect(saved.warnings).toEqual([]);
    for (const path of ["/v1/messages", "/v1/chat/completions"]) await pith.send(path, asking("whole"));
    expect([pith.provider.requests.map(({ body }) => body.model), first.requests]).toEqual([[model, model], []]);
  },
);

test("a target that is skipped or ignored has a warning", async () => {
  const pith = await startPith();
  const ref = (comboName) => ({ kind: "combo-ref", comboName });
  await addCombo(pith, "resting", ["gpt"], { isActive: false });
  await addCombo(pith, "back", [ref("mix")]);
  const mix = await addCombo(pith, "mix", [ref("mix"), ref("resting"), ref("back"), { model: "gpt", weight: 70 }]);
  expect(mix.models.at(-1).weight).toBe(70);
  expect(mix.usedBy).toEqual(["back"]);
  expect(mix.warnings).toEqual([
    "Pith tries the targets in their order, and ignores weight.",
    "It names itself, and that target is skipped.",
    'The target "resting" is skipped: that combo is switched off.',
    '"back" leads back to this combo; each is tried once.',
  ]);
});

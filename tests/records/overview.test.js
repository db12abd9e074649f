import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { recordEndpoints } from "../../src/shared/api/records.ts";
import { startRecords } from "./harness.js";

const at = (day, hour, minute = 0) => new Date(2026, 2, day, hour, minute).getTime();

beforeEach(() => {
  // Half an hour off UTC's hours, with a clock change on 8 March.
  vi.stubEnv("TZ", "America/St_Johns");
  vi.setSystemTime(at(10, 14, 20));
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

test("totals and the series follow local days, across a clock change", async () => {
  const { add, overview } = await startRecords();
  for (const timestamp of [at(10, 0, 5), at(10, 14), at(9, 23, 55), at(4, 0, 5), at(3, 23), at(-40, 1)]) {
    add({ timestamp });
  }
  const today = recordEndpoints.getOverview.response.parse(await overview());
  expect(Object.values(today.totals).map(({ requests }) => requests)).toEqual([2, 4, 5]);
  expect(today.totals.today).toMatchObject({ tokensSaved: 800, savedUsd: 0.02, cacheHitRate: 0.5, avgDurationMs: 2 });
  expect(today.series.map(({ requests }) => requests)).toEqual([1, ...Array(13).fill(0), 1]);
  for (const conversation of [undefined, "first"]) {
    const { series } = await overview({ range: "7d", conversation });
    expect(series.map(({ start }) => start)).toEqual([4, 5, 6, 7, 8, 9, 10].map((day) => at(day, 0)));
    expect(series.map(({ requests }) => requests)).toEqual([1, 0, 0, 0, 0, 1, 2]);
  }
});

test("days keep their dates after a move to another time zone", async () => {
  const { add, overview } = await startRecords();
  add({ timestamp: at(4, 12) });
  vi.stubEnv("TZ", "America/Los_Angeles");
  expect((await overview({ range: "7d" })).series[0]).toMatchObject({ start: at(4, 0), requests: 1 });
});

test("samples, refused requests and watch-only savings stay out of the real saving", async () => {
  const { add, overview } = await startRecords();
  add({ sample: true });
  expect(await overview()).toMatchObject({ hasTraffic: false, totals: { today: { requests: 0, savedUsd: null } } });
  add({ watchOnly: true });
  add({ status: 429, usage: null, costUsd: null, savedUsd: null });
  const { hasTraffic, totals, byTechnique } = await overview();
  expect(hasTraffic).toBe(true);
  expect(totals.today).toMatchObject({ requests: 2, tokensSaved: 0, savedUsd: 0, unpricedRequests: 0 });
  expect(totals.today.watchOnly).toEqual({ requests: 1, originalTokens: 1000, tokensSaved: 400, savedUsd: 0.01 });
  expect(byTechnique).toEqual([]);
});

test("a loss is shown as a loss, and the techniques add up to it", async () => {
  const { add, overview } = await startRecords();
  add({ savedUsd: -0.46, checkpoint: { reason: "window", costUsd: 0.5 } });
  const { totals, byTechnique } = await overview();
  expect(totals.today.savedUsd).toBe(-0.46);
  expect(byTechnique.map(({ name, savedUsd }) => [name, savedUsd])).toEqual([
    ["rtk-filter", expect.closeTo(0.03)],
    ["compressToolResults", expect.closeTo(0.01)],
    ["checkpoint", -0.5],
  ]);
});

test("a model with no price shows tokens and no money, never zero", async () => {
  const { add, overview } = await startRecords();
  add({ model: "local", costUsd: null, savedUsd: null, priceSource: null });
  const { totals, byModel } = await overview();
  expect(totals.today).toMatchObject({ tokensSaved: 400, savedUsd: null, costUsd: null, unpricedRequests: 1 });
  expect(byModel).toEqual([{ name: "local", requests: 1, tokensSaved: 400, savedUsd: null }]);
});

test("filters narrow the figures and the list, and leave the choices", async () => {
  const { add, overview, call } = await startRecords();
  add({ timestamp: at(10, 9) });
  add({ agent: "codex", project: "/projects/o'neil", conversation: "second", outputStyles: ["terse-prose"] });
  for (const query of [{ agent: "codex" }, { project: "/projects/o'neil" }, { conversation: "second" }]) {
    expect(await overview(query)).toMatchObject({
      byAgent: [{ name: "codex", requests: 1 }],
      agents: ["codex", "claude-code"],
      projects: ["/projects/o'neil", "/projects/shop"],
      replyTokens: { styled: { requests: 1, average: 50 }, plain: { requests: 0, average: null } },
    });
    expect((await call("listRequests", { query })).requests).toMatchObject([{ agent: "codex" }]);
  }
  expect((await overview()).conversations.map(({ id }) => id)).toEqual(["second", "first"]);
});

test("the compression analytics sum by mode, engine, combo and provider", async () => {
  const { add, url, call } = await startRecords();
  add({ mode: "stacked", compressionComboId: "mine" });
  add({ mode: "off", compressedTokens: 1000, savingsPercent: 0, savedUsd: 0, engineBreakdown: [] });
  add({ timestamp: at(7, 12) });
  const analytics = await (await fetch(`${url}/api/context/analytics?since=whenever`)).json();
  expect(recordEndpoints.getCompressionAnalytics.response.parse(analytics)).toMatchObject({
    totalRequests: 2,
    totalTokensSaved: 400,
    avgSavingsPct: 40,
    byMode: { stacked: { count: 1, skipped: 0 }, off: { count: 1, skipped: 1 } },
    byEngine: { rtk: { tokensSaved: 300, avgSavingsPct: 33.33 } },
    byCompressionCombo: { mine: { count: 1, tokensSaved: 400 } },
    byProvider: { anthropic: { count: 2 } },
    bySkipReason: { excluded: 1 },
    realUsage: { requestsWithReceipts: 2, promptTokens: 1200, completionTokens: 100, estimatedUsdSaved: 0.01 },
  });
  expect(await call("getCompressionAnalytics", { query: { since: "all" } })).toMatchObject({ totalRequests: 3 });
  const lite = await call("getEngineAnalytics", { query: { engineId: "lite" } });
  expect(lite).toEqual({ engineId: "lite", runs: 2, tokensSaved: 200, avgSavingsPercent: 10, days: 7 });
  await expect(call("getEngineAnalytics")).rejects.toMatchObject({ status: 400, details: [{ field: "engineId" }] });
});

test("outputs are summed per filter, and unfiltered programs are ranked by what they still cost", async () => {
  const { add, call } = await startRecords();
  const unfiltered = (program, originalTokens, tokensSaved) => ({ program, filter: null, originalTokens, tokensSaved });
  add();
  add({ outputs: [unfiltered("bazel", 900, 800), unfiltered("zig build", 200, 0), unfiltered("zig build", 100, 0)] });
  expect(await call("getOutputStats")).toMatchObject({
    filters: [{ filter: "make", results: 1, originalTokens: 500, tokensSaved: 300 }],
    unfiltered: [{ program: "zig build", results: 2, originalTokens: 300 }, { program: "bazel" }],
  });
});

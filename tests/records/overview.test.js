import { sumBy, zipObject } from "es-toolkit";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { recordEndpoints } from "../../src/shared/api/records.ts";
import { OLDER, REFUSED, UNPRICED } from "../support/records.js";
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
  expect(Object.values(today.totals).map(({ requests }) => requests)).toEqual([2, 4, 5, 5]);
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
  add(REFUSED);
  const { hasTraffic, totals, byTechnique } = await overview();
  expect(hasTraffic).toBe(true);
  expect(totals.today).toMatchObject({
    requests: 2,
    tokensSaved: 0,
    savedUsd: 0,
    spentUsd: 0.05,
    savedPercent: 0,
    unpricedRequests: 0,
    unbilledRequests: 1,
  });
  expect(totals.today.watchOnly).toEqual({ requests: 1, originalTokens: 1000, tokensSaved: 400, savedUsd: 0.01 });
  expect(byTechnique).toEqual([]);
});

test("a spend that is partly unknown says so, and an older saving does not swell the share", async () => {
  const { add, overview } = await startRecords();
  for (const fields of [{}, { ...OLDER, savedUsd: 5 }, UNPRICED, REFUSED]) add(fields);
  expect((await overview()).totals.today).toMatchObject({
    spentUsd: 0.05,
    savedUsd: 5.01,
    savedPercent: expect.closeTo(100 / 6),
    unknownSpendRequests: 2,
    unpricedRequests: 1,
  });
});

/** Each kind of record, on both sides of each period's start. */
function addMixture(add) {
  const kinds = [{}, { watchOnly: true }, { sample: true }, REFUSED, UNPRICED, OLDER, { savedUsd: -0.3 }];
  kinds.push({ failure: "server_error", savedUsd: 0 }, { conversation: "", project: null });
  const times = [
    at(10, 14),
    at(10, 0),
    at(9, 23, 59),
    at(4, 0),
    at(3, 23, 59),
    at(1, 0),
    at(0, 23, 59),
    at(-19, 0),
    at(-20, 23),
  ];
  for (const timestamp of times) {
    for (const [index, kind] of kinds.entries()) {
      add({ timestamp, ...kind });
      add({
        timestamp,
        ...kind,
        agent: "codex",
        project: `/projects/${index % 2}`,
        conversation: "second",
        model: "gpt-5",
      });
    }
  }
}

test.each([
  ["today", 2],
  ["7d", 4],
  ["month", 6],
  ["30d", 8],
])("over %s the list, the exports, the series and each breakdown add up to the headline", async (range, moments) => {
  const { add, overview, call } = await startRecords();
  addMixture(add);
  expect((await overview({ range })).totals[range].requests).toBe(16 * moments);
  for (const filter of [
    {},
    { agent: "codex" },
    { project: "/projects/1" },
    { agent: "codex", project: "/projects/0" },
    { conversation: "first" },
  ]) {
    const query = { ...filter, range };
    const { totals, series, byProject, byAgent, byModel, byCharge, byTechnique } = await overview(query);
    const { requests, spentUsd, savedUsd, tokensSaved } = totals[range];
    const json = JSON.parse(await call("exportRequests", { query: { ...query, format: "json" } }));
    const [header, ...lines] = (await call("exportRequests", { query: { ...query, format: "csv" } }))
      .trim()
      .split("\n");
    const csv = lines.map((line) => zipObject(header.split(","), line.split(",")));
    const listed = (await call("listRequests", { query: { ...query, limit: 1000 } })).requests;
    expect([json, csv, listed.filter(({ sample }) => !sample)].map(({ length }) => length)).toEqual(
      Array(3).fill(requests),
    );
    const total = (rows, key) => sumBy(rows, (row) => Number(row[key] ?? 0));
    for (const rows of [json, csv, series, byProject, byAgent, byModel]) {
      expect(total(rows, "spentUsd")).toBeCloseTo(spentUsd, 9);
      expect(total(rows, "savedUsd")).toBeCloseTo(savedUsd, 9);
      expect(total(rows, "tokensSaved")).toBe(tokensSaved);
    }
    expect(total(byCharge, "usd")).toBeCloseTo(spentUsd, 9);
    expect(total(csv, "outputUsd")).toBeCloseTo(byCharge.at(-1).usd, 9);
    expect(total(byTechnique, "savedUsd")).toBeCloseTo(savedUsd, 9);
    expect(total(csv, "wouldSaveTokens")).toBe(totals[range].watchOnly.tokensSaved);
  }
});

test("what retention leaves still adds up, and the sample goes after an hour", async () => {
  const { add, call, retain, sweep } = await startRecords();
  for (const timestamp of [at(7, 23), at(8, 1), at(10, 9)]) add({ timestamp });
  for (const timestamp of [at(10, 13), at(10, 14)]) add({ timestamp, sample: true });
  retain({ requestDays: 2 });
  await sweep();
  const { requests } = await call("listRequests");
  expect(requests.map(({ timestamp }) => timestamp)).toEqual([at(10, 14), at(10, 9), at(8, 1)]);
  expect((await call("getSpend")).total.requests).toBe(2);
});

test("pages follow the time at which requests began, and miss none that began together", async () => {
  const { add, call } = await startRecords();
  const added = [9, 11, 10, 11, 11, 8].map((hour) => add({ timestamp: at(10, hour) }).id);
  const listed = [];
  for (let before; before !== null; ) {
    const page = await call("listRequests", { query: { limit: 2, before } });
    listed.push(...page.requests.map(({ id }) => added.indexOf(id)));
    before = page.next;
  }
  expect(listed).toEqual([4, 3, 1, 2, 0, 5]);
});

test("spend is listed by local day, by month and by project", async () => {
  const { add, call } = await startRecords();
  add({ timestamp: at(0, 23, 50), project: null, spentUsd: 4 });
  add({ timestamp: at(1, 0, 10), spentUsd: 1 });
  add({ timestamp: at(9, 23, 50), spentUsd: 2, agent: "codex" });
  const spent = async (query) =>
    (await call("getSpend", { query })).rows.map(({ name, spentUsd }) => `${name} ${spentUsd}`);
  expect(await spent({ by: "day" })).toEqual(["2026-02-28 4", "2026-03-01 1", "2026-03-09 2"]);
  expect(await spent({ by: "month" })).toEqual(["2026-02 4", "2026-03 3"]);
  expect(await spent({ by: "project" })).toEqual([" 4", "/projects/shop 3"]);
  expect(await spent({ by: "project", range: "month", agent: "codex" })).toEqual(["/projects/shop 2"]);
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
  add({ model: "local", ...UNPRICED });
  const { totals, byModel } = await overview();
  expect(totals.today).toMatchObject({ tokensSaved: 400, savedUsd: null, costUsd: null, unpricedRequests: 1 });
  expect(byModel).toMatchObject([
    { name: "local", billedTokens: 650, tokensSaved: 400, spentUsd: null, savedUsd: null },
  ]);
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

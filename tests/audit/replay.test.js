import { sumBy } from "es-toolkit";
import { expect, test } from "vitest";
import { claudeCodeTranscripts } from "../../src/main/agents/claude-code/transcripts.ts";
import { Replayer } from "../../src/main/audit/replay.ts";
import { recommend, reportOf } from "../../src/main/audit/report.ts";
import { emptyTally } from "../../src/main/audit/tally.ts";
import { loadBuiltinFilters } from "../../src/main/catalog/builtin-filters.ts";
import { loadBuiltinPacks } from "../../src/main/catalog/rule-packs.ts";
import { settingsSchema } from "../../src/shared/settings/compression.ts";
import { times } from "../support/results.js";
import { claudeLines, noisySteps } from "../support/transcripts.js";

async function audit(transcripts, { settings = {}, prices = [] } = {}) {
  const catalog = { filters: loadBuiltinFilters(), packs: loadBuiltinPacks() };
  const replayer = new Replayer({ settings: settingsSchema.parse(settings), catalog, combos: [], prices });
  const tally = emptyTally();
  for (const lines of transcripts) {
    const reader = claudeCodeTranscripts.lineReader();
    for (const line of lines) reader.add(line);
    for (const conversation of reader.finish()) await replayer.add(conversation, tally);
  }
  const report = reportOf(tally, { places: [], files: transcripts.length, olderFiles: 0, failures: [] });
  return { ...report, ...Object.fromEntries(report.modes.map((figures) => [figures.mode, figures])) };
}

const PRICES = [{ model: "claude-sonnet-4-5", input: 10, cacheRead: 1, cacheWrite: 12.5 }];

test("the bill is that of a cache: the first call writes, and the next reads what it wrote", async () => {
  const lines = claudeLines([["Bash", { command: "true" }, "ok"]]);
  lines[1].message.usage = { input_tokens: 0, cache_creation_input_tokens: 20_000 };
  lines[3].message.usage = { input_tokens: 0, cache_read_input_tokens: 20_000, cache_creation_input_tokens: 1000 };
  const report = await audit([lines], { prices: PRICES });
  expect(report.promptTokens).toBe(41_000);
  expect(report.costUsd).toBeCloseTo((20_000 * 12.5 + 20_000 * 1 + 1000 * 12.5) / 1e6, 6);
  expect(report.tokensByUse[0].use).toBe("overhead");
  expect(sumBy(report.tokensByUse, ({ tokens }) => tokens)).toBe(41_000);
  expect(report.recommended).toBe("off");
});

test("pauses longer than the cache lives make every call pay in full", async () => {
  const warm = await audit([claudeLines(noisySteps(8))], { prices: PRICES });
  const cold = await audit([claudeLines(noisySteps(8), { gapMs: 600_000 })], { prices: PRICES });
  expect(cold.costUsd).toBeCloseTo((cold.promptTokens * 12.5) / 1e6, 3);
  expect(warm.costUsd).toBeLessThan(cold.costUsd / 3);
  expect(warm.lite.billSavedPercent).toBeGreaterThan(50);
  expect(warm.recommended).toBe("lite");
});

test("calls that a fork repeats are counted once", async () => {
  const report = await audit([claudeLines(noisySteps(3)), claudeLines(noisySteps(5)), claudeLines(noisySteps(3))]);
  expect(report).toMatchObject({ conversations: 2, calls: 4 + 3, actions: 5 });
});

test("a dear model weighs more in the bill, and the same at one price", async () => {
  const quiet = times(6, (at) => [
    "Read",
    { file_path: `/shop/${at}.txt` },
    times(300, (n) => `line ${at}.${n}`).join("\n"),
  ]);
  const transcripts = [
    claudeLines(noisySteps(6), { model: "cheap" }),
    claudeLines(quiet, { model: "dear", session: "t" }),
  ];
  const liteAt = async (input) =>
    (
      await audit(transcripts, {
        prices: [
          { model: "cheap", input: 1 },
          { model: "dear", input },
        ],
      })
    ).lite;
  const [alike, apart] = [await liteAt(1), await liteAt(20)];
  expect(apart.flatBillSavedPercent).toBeCloseTo(alike.billSavedPercent, 1);
  expect(apart.billSavedPercent).toBeLessThan(alike.billSavedPercent / 2);
});

test("a model with no price gives shares, and no money", async () => {
  const report = await audit([claudeLines(noisySteps(3), { model: "homemade" })]);
  expect(report).toMatchObject({ costUsd: null, unpricedCalls: 4, lite: { savedUsd: null } });
  expect(report.lite.billSavedPercent).toBeGreaterThan(50);
});

test("an action is lost when it uses a name that a filter took out, and not one that it made up", async () => {
  const passed = times(80, (at) => `tests/test_cart.py::test_total_case${at} PASSED`).join("\n");
  const run = ["Bash", { command: "pytest -v" }, `${passed}\n\n========== 80 passed in 0.52s ==========`];
  const thenRun = (name) => audit([claudeLines([run, ["Bash", { command: `pytest -k ${name}` }, "ok"]])]);
  const used = await thenRun("test_total_case31");
  expect([used.lite.lostActions, used.rtk.lostActions, used.rtk.lostPercent]).toEqual([0, 1, 50]);
  expect((await thenRun("test_never_shown")).rtk.lostActions).toBe(0);
});

test("aging a read loses the edit that quotes it, but only where cached history may be aged", async () => {
  const source = (name) => times(200, (at) => `${at + 1}\t    the ${name} adds item ${at} to the sum`).join("\n");
  const steps = [
    ...times(60, (at) => ["Read", { file_path: `/shop/part${at}.txt` }, source(`step ${at}`)]),
    ["Edit", { file_path: "/shop/part0.txt", old_string: "the step 0 adds item 99 to the sum", new_string: "" }, "ok"],
  ];
  const lines = [claudeLines(steps, { gapMs: 600_000 })];
  const aged = await audit(lines, { settings: { cacheAware: { ageCachedHistory: true } } });
  expect(aged).toMatchObject({ edits: 1, rtk: { lostEdits: 0 }, ultra: { lostEdits: 1, lostActions: 1 } });
  expect(aged.ultra.checkpoints).toBeGreaterThan(0);
  const held = await audit(lines, { settings: { cacheAware: { ageCachedHistory: false } } });
  expect(held.ultra).toMatchObject({ lostEdits: 0, checkpoints: 0, unagedCalls: 62 });
});

test("the recommendation passes over a mode that loses too much or gains too little", () => {
  const figures = ([mode, billSavedPercent, lostPercent, lostEdits = 0]) => ({
    mode,
    billSavedPercent,
    lostPercent,
    lostEdits,
  });
  const of = (...rows) => recommend(rows.map(figures), 200);
  expect(of(["lite", 10, 0], ["rtk", 14, 0.1], ["stacked", 14.5, 0.1], ["ultra", 40, 6])).toBe("rtk");
  expect(of(["lite", 10, 0], ["aggressive", 25, 0.5, 2], ["ultra", 40, 1.5, 8])).toBe("aggressive");
  expect(of(["lite", 10, 0], ["aggressive", 12, 1])).toBe("lite");
  expect(of(["lite", 0, 0], ["ultra", -3, 0])).toBe("off");
});

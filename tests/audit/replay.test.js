import { sumBy } from "es-toolkit";
import { expect, test } from "vitest";
import { countTokens } from "../../src/main/accounting/tokenizer.ts";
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

const reportedAs = (lines, usages) => {
  const answers = lines.filter(({ type }) => type === "assistant");
  for (const [at, usage] of usages.entries()) answers[at].message.usage = usage;
  return lines;
};
const fileStep = (name) => [
  "Read",
  { file_path: `/shop/${name}.txt` },
  times(1000, (at) => `${name} holds ${at}`).join("\n"),
];

test("the bill is the whole invoice: output as an answer's last line counts it, speed and searches", async () => {
  const usage = { input_tokens: 20_000, output_tokens: 1, speed: "fast", server_tool_use: { web_search_requests: 2 } };
  const lines = claudeLines([], { model: "claude-opus-5-5", usage });
  const message = { ...lines[1].message, content: [], usage: { ...usage, output_tokens: 3000 } };
  const report = await audit([[...lines, { ...lines[1], uuid: "more", parentUuid: lines[1].uuid, message }]]);
  expect(report.costUsd).toBeCloseTo((20_000 * 10) / 1e6, 6);
  expect(report.spentUsd).toBeCloseTo((20_000 * 10 + 3000 * 40) / 1e6 + 0.02, 6);
});

test("a saving is in the provider's tokens", async () => {
  const steps = noisySteps(3);
  const size = countTokens(steps[0][2]);
  async function savedAt(ratio) {
    const usages = times(4, (at) => ({ input_tokens: 20_000 + at * (ratio * size + 20), output_tokens: 20 }));
    return (await audit([reportedAs(claudeLines(steps), usages)], { prices: PRICES })).lite.savedUsd;
  }
  expect((await savedAt(1.6)) / (await savedAt(1))).toBeCloseTo(1.6, 2);
});

test("results that the client has cleared are neither billed nor saved again", async () => {
  const steps = [...noisySteps(2), fileStep("cart"), ...times(2, (at) => ["Bash", { command: `true ${at}` }, "ok"])];
  const [noisy, , file] = steps.map(([, , result]) => countTokens(result));
  async function auditWith(cleared) {
    const sizes = [0, noisy, 2 * noisy, 2 * noisy + file, 2 * noisy + file - cleared, 2 * noisy + file - cleared];
    const usages = sizes.map((size, at) => ({ input_tokens: 20_000 + size + 20 * at, output_tokens: 20 }));
    const report = await audit([reportedAs(claudeLines(steps), usages)], { prices: PRICES });
    expect(report.promptTokens).toBe(sumBy(usages, (usage) => usage.input_tokens));
    return report;
  }
  const [kept, cleared] = [await auditWith(0), await auditWith(2 * noisy)];
  const shell = ({ tokensByUse }) => tokensByUse.find(({ use }) => use === "shell").tokens;
  expect(shell(kept) - shell(cleared)).toBe(4 * (noisy - 1));
  // The noisy results stand in nine prompts, or in five.
  expect(cleared.lite.savedUsd / kept.lite.savedUsd).toBeCloseTo(5 / 9, 1);
});

test("old thinking is billed, and saved where a checkpoint drops it", async () => {
  const lines = claudeLines([], { model: "claude-opus-5-5", gapMs: 1_200_000 });
  lines[1].message.content.unshift({ type: "thinking", thinking: "", signature: "signed" });
  const later = claudeLines([], { model: "claude-opus-5-5", session: "t" }).map((line) => ({
    ...line,
    timestamp: "2026-03-02T12:00:00Z",
  }));
  later[0].parentUuid = lines[1].uuid;
  const usages = [20_000, 50_010].map((input_tokens) => ({ input_tokens, output_tokens: 30_002 }));
  const report = await audit([reportedAs([...lines, ...later], usages)]);
  expect(report.tokensByUse).toContainEqual(expect.objectContaining({ use: "thinking", tokens: 30_000 }));
  expect(report.balanced.savedUsd - report.rtk.savedUsd).toBeCloseTo((30_000 * 5) / 1e6, 6);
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
  expect(of(["lite", 10, 0], ["aggressive", 11.5, 1])).toBe("lite");
  expect(of(["lite", 0, 0], ["ultra", -3, 0])).toBe("off");
});

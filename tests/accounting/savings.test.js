import { sumBy } from "es-toolkit";
import { describe, expect, test } from "vitest";
import { priceOf } from "../../src/main/accounting/prices.ts";
import { savingOf } from "../../src/main/accounting/savings.ts";
import { startPith } from "../support/gateway.js";
import { plainReply } from "../support/provider.js";
import { times } from "../support/results.js";
import { ASK, anthropic, chat, codeMode, talk, testRun } from "../support/wires.js";

const run = testRun("cart");
const tokensSaved = (record) => record.originalTokens - record.compressedTokens;

function recordOf(pith, wire, steps, { usage, ...options } = {}) {
  pith.provider.respond = ({ url }) => plainReply(url, usage);
  return pith.recordOf(() => talk(pith, wire, steps, options));
}

describe("1,000 tokens taken from one result", () => {
  const RATES = { input: 1, output: 5, cacheRead: 0.1, cacheWrite: 1.25, cacheWriteHour: 2 };
  const SIZE = 10_000;

  /** Each later turn adds 100 tokens. */
  function turn(later, { cacheReadTokens = later && SIZE + 100 * (later - 1), hour, ...fields } = {}) {
    const items = [{ before: SIZE + 1000, after: SIZE }, ...times(later, () => ({ before: 100, after: 100 }))];
    const promptTokens = SIZE + 100 * later;
    const cacheWriteTokens = promptTokens - cacheReadTokens;
    const usage = {
      promptTokens,
      cacheReadTokens,
      cacheWriteTokens,
      cacheWriteHourTokens: hour ? cacheWriteTokens : 0,
      completionTokens: 50,
    };
    const bill = { stretches: items, replayed: later, previousPromptTokens: promptTokens - 100, usage, ...fields };
    return savingOf(bill, { ratesAt: () => RATES });
  }

  test("are worth one write and then a read on each of 20 turns", () => {
    expect(sumBy(times(21, turn), ({ savedUsd }) => savedUsd)).toBeCloseTo(1000 * 1.25 + 20 * 1000 * 0.1);
    expect(turn(0, { hour: true }).savedUsd).toBeCloseTo(1000 * 2);
  });

  test("are outweighed by one cache miss of Pith's making", () => {
    const lost = (SIZE + 900) * (1.25 - 0.1);
    expect(turn(10, { cacheReadTokens: 0, brokeCacheAt: 0 }).savedUsd).toBeCloseTo(1000 * 0.1 - lost);
  });

  test("are worth a write again when the cache expired by itself", () => {
    expect(turn(10, { cacheReadTokens: 0 }).savedUsd).toBeCloseTo(1000 * 1.25);
  });
});

test.each([
  { wire: anthropic, model: "claude-opus-5-6", relative: /^claude-opus-5/ },
  { wire: codeMode, model: "gpt-6.3-astra", relative: /^gpt-6.*astra/ },
])("$model is priced as its nearest relative, and labelled so", async ({ wire, model, relative }) => {
  const record = await recordOf(await startPith(), wire, [ASK, run]);
  expect(record).toMatchObject({ model, priceSource: "estimated", pricedAs: expect.stringMatching(relative) });
  const { input } = priceOf(record.pricedAs).ratesAt(0);
  expect(record.savedUsd).toBeCloseTo(tokensSaved(record) * input, 9);
  expect(record.costUsd).toBeCloseTo(1000 * input, 9);
});

test("a model with no relative shows tokens and no money, until the user prices it", async () => {
  const pith = await startPith();
  const model = "vendor/Local-Coder";
  const unpriced = await recordOf(pith, chat, [ASK, run], { model });
  expect(unpriced).toMatchObject({ savedUsd: null, costUsd: null, priceSource: null });
  expect(unpriced.savingsPercent).toBeGreaterThan(70);

  const prices = [{ model: "local-coder", input: 2, cacheRead: 0.5 }];
  await pith.client.call("putGatewaySettings", { body: { prices } });
  const priced = await recordOf(pith, chat, [ASK, run, { answer: "Done." }, ASK], {
    model,
    usage: { prompt: 1010, read: 1000 },
  });
  expect(priced.priceSource).toBe("override");
  expect(priced.savedUsd).toBeCloseTo((tokensSaved(priced) * 0.5) / 1e6, 9);
  expect(priced.costUsd).toBeCloseTo((1000 * 0.5 + 10 * 2) / 1e6, 9);
});

test("an override of a listed model keeps its cache ratios", () => {
  const listed = priceOf("claude-opus-5-5").ratesAt(0);
  const rates = priceOf("claude-opus-5-5", [{ model: "claude-opus-5-5", input: 1 }]).ratesAt(0);
  expect(rates.input).toBe(1e-6);
  expect(rates.cacheRead / rates.input).toBeCloseTo(listed.cacheRead / listed.input);
});

test("the provider's cache discount is no saving, and added instructions are a loss", async () => {
  const pith = await startPith();
  expect((await recordOf(pith, anthropic, [ASK], { usage: { read: 990 } })).savedUsd).toBe(0);
  await pith.configure({ outputStyles: [{ id: "terse-prose", level: "full" }] });
  const styled = await recordOf(pith, anthropic, [ASK]);
  expect(styled.steps).toEqual([
    { engine: "styles", technique: "outputStyles", tokensSaved: tokensSaved(styled), savedUsd: styled.savedUsd },
  ]);
  expect(styled.savedUsd).toBeLessThan(0);
});

test("a call repeated after a shortened result passes whole, and its whole request is a loss", async () => {
  const pith = await startPith();
  await recordOf(pith, anthropic, [ASK, run]);
  const record = await recordOf(pith, anthropic, [ASK, run, { ...run, id: "again" }]);
  expect(anthropic.results(pith.provider.last.body)[1]).toBe(run.output);
  // The prompt, and the five tokens of the answer that asked for it.
  expect(record.savedUsd).toBeCloseTo(-(1000 * 4 + 5 * 20) / 1e6, 9);
  expect(record.steps.at(-1)).toMatchObject({ technique: "refetched" });
});

test("bringing cached originals back is charged as a lost cache", async () => {
  const pith = await startPith();
  await recordOf(pith, anthropic, [ASK, run], { usage: { prompt: 200, written: 200 } });
  const options = { usage: { prompt: 2000, written: 2000 }, headers: { "x-omniroute-compression": "off" } };
  expect((await recordOf(pith, anthropic, [ASK, run, { answer: "Done." }, ASK], options)).savedUsd).toBeLessThan(0);
});

test("a record names its agent and project, counts no image, and lists only steps that moved tokens", async () => {
  const pith = await startPith();
  const padded = {
    user: "Primary working directory: /projects/shop\nPlease fix the cart's total for me. \n\n\n\nThen stop.",
  };
  const body = anthropic.body([padded, run], { asBlocks: true });
  body.messages[0].content.push({ type: "image", source: { type: "base64", data: "iVBORw0K".repeat(50_000) } });
  const record = await pith.recordOf(() => pith.send(anthropic.path, body, { "user-agent": "claude-cli/2.1" }));
  expect(record).toMatchObject({
    agent: "claude-code",
    project: "/projects/shop",
    turn: 1,
    mode: "balanced",
    status: 200,
  });
  expect(record.originalTokens).toBeLessThan(2500);
  expect(pith.provider.last.body.messages[0].content[0].text).toBe(padded.user);
  expect(record.steps.filter((step) => step.tokensSaved === 0)).toEqual([]);
  expect(Math.abs(sumBy(record.steps, (step) => step.tokensSaved) - tokensSaved(record))).toBeLessThan(2);
});

test("Anthropic's streamed usage is overwritten by later events, never added", async () => {
  const start = { input_tokens: 10, cache_read_input_tokens: 900, cache_creation_input_tokens: 90, output_tokens: 1 };
  const events = [
    { message: { usage: start } },
    { usage: { input_tokens: null, cache_read_input_tokens: 900, output_tokens: 40 } },
  ];
  const respond = (_, response) =>
    void response.end(events.map((event) => `data: ${JSON.stringify(event)}\r\n\r\n`).join(""));
  const pith = await startPith({ respond });
  const { usage } = await pith.recordOf(() => talk(pith, anthropic, [ASK]));
  expect(usage).toMatchObject({ promptTokens: 1000, cacheReadTokens: 900, cacheWriteTokens: 90, completionTokens: 40 });
});

test("a call that is repeated is a cost of its own, and takes nothing from what the filters saved", async () => {
  const pith = await startPith();
  async function byTechnique(steps) {
    await recordOf(pith, anthropic, steps);
    const overview = await pith.client.call("getOverview", { query: {} });
    expect(sumBy(overview.byTechnique, ({ savedUsd }) => savedUsd)).toBeCloseTo(overview.totals.today.savedUsd, 8);
    return Object.fromEntries(overview.byTechnique.map(({ name, savedUsd }) => [name, savedUsd]));
  }
  const first = await byTechnique([ASK, run]);
  const again = await byTechnique([ASK, run, { ...run, id: "again" }]);
  expect(again["rtk-filter"]).toBeCloseTo(first["rtk-filter"], 8);
  expect(again.refetched).toBeLessThan(0);
  const last = await byTechnique([ASK, run, { ...run, id: "again" }, { answer: "Done." }, { user: "Go on." }]);
  expect(last.refetched).toBeLessThan(0);
  expect(last["rtk-filter"]).toBeGreaterThan(first["rtk-filter"]);
});

describe("under watch-only", () => {
  test("a repeated call is the agent's own choice, and no cost", async () => {
    const pith = await startPith({ settings: { watchOnly: true } });
    await recordOf(pith, anthropic, [ASK, run]);
    const { steps, savedUsd } = await recordOf(pith, anthropic, [ASK, run, { ...run, id: "again" }]);
    expect(steps.map(({ technique }) => technique)).not.toContain("refetched");
    expect(savedUsd).toBeGreaterThan(0);
  });

  test("history that was shortened before still counts as a real saving", async () => {
    const pith = await startPith();
    const first = await recordOf(pith, anthropic, [ASK, run]);
    await pith.configure({ watchOnly: true });
    const next = await recordOf(pith, anthropic, [ASK, run, testRun("tax")]);
    expect([next.watchOnly, tokensSaved(next)]).toEqual([false, tokensSaved(first)]);
  });
});

// Savings worked out by hand: each is the invoice of the prompt as it came, less that of the prompt as it went.
import { sumBy } from "es-toolkit";
import { describe, expect, test } from "vitest";
import { countTokens } from "../../src/main/accounting/tokenizer.ts";
import { RECALL_TOOL_TOKENS } from "../../src/main/prompt/notes.ts";
import { HOUR_MS, MINUTE_MS } from "../../src/main/time.ts";
import { startBilled, usd } from "../support/billing.js";
import { plainReply } from "../support/provider.js";
import { times } from "../support/results.js";
import { ASK, anthropic, chat, codeMode, responses, testRun, WIRES } from "../support/wires.js";

const near = (value) => expect.closeTo(value, 9);
const run = testRun("cart");
const tokensSaved = (record) => record.originalTokens - record.compressedTokens;
const OPUS = { model: "claude-opus-5-5" };
const reporting =
  (usage) =>
  ({ url }) =>
    plainReply(url, usage);
const removedFrom = (pith, wire, { output }, at = 0) =>
  countTokens(output) - countTokens(wire.results(pith.provider.last.body)[at]);
const fileRead = (name, lines = 200) => ({
  id: `read_${name}`,
  file: `/shop/${name}.txt`,
  output: times(lines, (at) => `the ${name} adds item ${at} to the sum`).join("\n"),
});

test.each(WIRES)("in $name the saving is a share of the whole invoice", async (wire) => {
  const pith = await startBilled();
  const model = wire.dialect === "gemini" ? "gemini-2.5-pro" : "mine";
  await pith.client.call("putGatewaySettings", { body: { prices: [{ model, input: 2, output: 10 }] } });
  await pith.billed(wire, [ASK, run], reporting({ prompt: 10_000, output: 3000 }), { model });
  const saved = usd([removedFrom(pith, wire, run), 2]);
  expect(await pith.totals()).toMatchObject({
    spentUsd: near(0.05),
    savedUsd: near(saved),
    savedPercent: near((100 * saved) / (0.05 + saved)),
  });
});

test("a prompt that Pith keeps under a long-context limit saves the dearer tier too", async () => {
  const pith = await startBilled();
  const record = await pith.billed(responses, [ASK, run], reporting({ prompt: 271_900, output: 1000 }), {
    model: "gpt-5.4",
  });
  const without = usd([271_900 + removedFrom(pith, responses, run), 5], [1000, 22.5]);
  expect(record.savedUsd).toEqual(near(without - usd([271_900, 2.5], [1000, 15])));
});

describe("the recall tool's definition is a cost", () => {
  async function definitionOf(pith) {
    const { text } = await pith.send("/mcp/recall", { jsonrpc: "2.0", id: 1, method: "tools/list" });
    const [{ description, inputSchema }] = JSON.parse(text).result.tools;
    return { name: "mcp__pith__pith_recall", description, input_schema: inputSchema };
  }

  test("as a write at first and then as a read, and the request still counts as unchanged", async () => {
    const pith = await startBilled();
    const tool = await definitionOf(pith);
    const size = countTokens(JSON.stringify(tool));
    expect(Math.abs(size / RECALL_TOOL_TOKENS - 1)).toBeLessThan(0.1);
    const fields = { ...OPUS, tools: [tool] };
    const first = await pith.billed(anthropic, [ASK], reporting({ prompt: 9000, written: 9000 }), fields);
    expect(first.steps).toEqual([
      { engine: "recall", technique: "recallTool", tokensSaved: -size, savedUsd: near(-usd([size, 5])) },
    ]);
    expect([tokensSaved(first), first.savedUsd]).toEqual([-size, near(-usd([size, 5]))]);
    const usage = { prompt: 9010, read: 9000, written: 10 };
    const next = await pith.billed(anthropic, [ASK, { answer: "ok" }, ASK], reporting(usage), fields);
    expect(next.savedUsd).toEqual(near(-usd([size, 0.2])));
    expect(await pith.client.call("getCompressionAnalytics")).toMatchObject({ totalSkipped: 2 });
  });

  test("also where the client describes it inside another tool", async () => {
    const pith = await startBilled();
    const own = "### `mcp__pith__pith_recall`\nReturns an original.\n\n";
    const body = codeMode.body([ASK]);
    body.input[0].tools[0].description = `Runs a script.\n\n### view\nShows an image.\n\n${own}### Other\nMore.`;
    expect(tokensSaved(await pith.recordOf(() => pith.send(codeMode.path, body)))).toBe(-countTokens(own));
  });
});

test.each([anthropic, responses])("in $name a deferred tool is no part of the prompt", async (wire) => {
  const pith = await startBilled();
  const plain = await pith.billed(wire, [ASK], reporting());
  const deferred = { name: "mcp__pith__pith_recall", description: "word ".repeat(20_000), defer_loading: true };
  const record = await pith.billed(wire, [ASK], reporting(), { tools: [...wire.body([]).tools, deferred] });
  expect(record).toMatchObject({ originalTokens: plain.originalTokens, savedUsd: 0 });
});

test("an edit and a rerun of the tests in one turn are no refetch", async () => {
  const pith = await startBilled();
  await pith.billed(anthropic, [ASK, run], reporting({ prompt: 9000, written: 9000 }), OPUS);
  const body = anthropic.body([ASK, run], OPUS);
  const rerun = { output: run.output.replace("41 == 42", "43 == 42") };
  const edit = {
    type: "tool_use",
    id: "edit",
    name: "Edit",
    input: { file_path: "/shop/cart.py", old_string: "41", new_string: "43" },
  };
  const result = (tool_use_id, content) => ({ type: "tool_result", tool_use_id, content });
  body.messages.push(
    {
      role: "assistant",
      content: [edit, { type: "tool_use", id: "again", name: "Bash", input: { command: run.command } }],
    },
    { role: "user", content: [result("edit", "The file was updated."), result("again", rerun.output)] },
  );
  pith.provider.respond = reporting({ prompt: 9100, read: 9000, written: 100 });
  const record = await pith.recordOf(() => pith.send(anthropic.path, body));
  const [old, fresh] = [removedFrom(pith, anthropic, run), removedFrom(pith, anthropic, rerun, 2)];
  expect(fresh).toBeGreaterThan(1000);
  expect(record).toMatchObject({ misses: [], savedUsd: near(usd([old, 0.2], [fresh, 5])) });
  expect(tokensSaved(record)).toBe(old + fresh);
});

describe("savings are in the provider's tokens", () => {
  /** The o200k tokens of all that a request holds. */
  function counted({ tools, messages }) {
    const textOf = (block) =>
      block.text ?? block.content ?? (block.name ? `${block.name} ${JSON.stringify(block.input)}` : "");
    const texts = messages.flatMap(({ content }) => (typeof content === "string" ? content : content.map(textOf)));
    return sumBy([...tools.map((tool) => JSON.stringify(tool)), ...texts], countTokens);
  }
  const billing =
    (ratio, unseen = 0, output = 20) =>
    ({ url, body }) =>
      plainReply(url, { prompt: Math.round(ratio * counted(body)) + unseen, output });

  test("from the first call on", async () => {
    const pith = await startBilled();
    const record = await pith.billed(anthropic, [ASK, fileRead("cart"), run], billing(1.6), OPUS);
    const removed = 1.6 * removedFrom(pith, anthropic, run, 1);
    expect(record).toMatchObject({ tokenRatio: 1.6, savedUsd: near(usd([removed, 4])) });
    expect(record.compressedTokens).toBe(record.usage.promptTokens);
    expect(Math.abs(tokensSaved(record) - removed)).toBeLessThan(1);
    expect(Math.abs(sumBy(record.steps, (step) => step.tokensSaved) - removed)).toBeLessThan(2);
  });

  test.each([1, 1.6])(
    "at %f for each of ours, which thinking and images do not raise, also after a restart",
    async (ratio) => {
      const pith = await startBilled();
      const steps = [ASK, { ...fileRead("cart"), signature: "signed" }, fileRead("tax", 900)];
      await pith.billed(anthropic, steps.slice(0, 2), billing(ratio, 5000), OPUS);
      await pith.billed(anthropic, steps, billing(ratio, 5000), OPUS);
      await pith.restart();
      expect((await pith.billed(anthropic, [...steps, run], billing(ratio, 9000), OPUS)).tokenRatio).toBe(ratio);
      expect(
        (await pith.billed(anthropic, [ASK, run], reporting({ prompt: 50_000 }), { model: "claude-opus-5" }))
          .tokenRatio,
      ).toBe(1);
    },
  );
});

describe("a checkpoint after a pause", () => {
  const reads = times(40, (at) => fileRead(`part${at}`));
  const system = "rule ".repeat(2000);
  const GO_ON = [{ answer: "Done." }, { user: "Now the tax." }];
  const ADDED = countTokens("Done.") + countTokens("Now the tax.");

  /** Works through the reads in mode `rtk`, pauses, and goes on in `aggressive`. The provider then reads `read`. */
  async function checkpointAfter(pauseMs, wire, fields, read) {
    const pith = await startBilled({ settings: { defaultMode: "rtk" } });
    const options = { system, ...fields };
    const sizeOf = async (steps, before) => {
      // A refused try shows how long the prompt is that the retry sends.
      const refused = await pith.billed(wire, steps, (_, response) => void response.writeHead(529).end(), options);
      const prompt = refused.compressedTokens;
      const written = wire === anthropic ? prompt - before : 0;
      return pith.billed(wire, steps, reporting({ prompt, read: before, written }), options);
    };
    const first = await sizeOf([ASK, ...reads], 0);
    pith.wait(pauseMs);
    await pith.configure({ defaultMode: "aggressive" });
    const record = await sizeOf([ASK, ...reads, ...GO_ON], read);
    expect(record.checkpoint).not.toBeNull();
    return { record, cached: first.usage.promptTokens, sent: record.usage.promptTokens };
  }

  test.each([
    ["two hours, within OpenAI's day", 2 * HOUR_MS, {}, 2000],
    ["two hours, with nothing read", 2 * HOUR_MS, {}, 0],
    ["more than a day, if the provider shows that it still had the cache", 30 * HOUR_MS, {}, 2000],
    ["more than the hour of a cache in memory, likewise", 2 * HOUR_MS, { prompt_cache_retention: "in_memory" }, 2000],
  ])("of %s is charged for the cache that it lost", async (_, pauseMs, fields, read) => {
    for (const wire of [chat, responses]) {
      const { record, cached, sent } = await checkpointAfter(pauseMs, wire, { model: "gpt-5.4", ...fields }, read);
      const without = usd([cached, 0.25], [ADDED, 2.5]);
      expect(record.savedUsd).toEqual(near(without - usd([read, 0.25], [sent - read, 2.5])));
      expect(record.checkpoint.costUsd).toEqual(near(usd([sent - read - ADDED, 2.25])));
      expect(record.savedUsd).toBeLessThan(0);
    }
  });

  test.each([
    ["OpenAI's day", 30 * HOUR_MS, responses, { model: "gpt-5.4" }, 0, 2.5],
    [
      "Claude's five minutes, though the head was kept warm",
      10 * MINUTE_MS,
      anthropic,
      { ...OPUS, cache_control: {} },
      2000,
      5,
    ],
  ])(
    "that outlasts %s is free, and saves the write of what it removed",
    async (_, pauseMs, wire, fields, read, price) => {
      const { record, cached, sent } = await checkpointAfter(pauseMs, wire, fields, read);
      expect(record.checkpoint.costUsd).toBe(0);
      expect(record.savedUsd).toEqual(near(usd([cached + ADDED - sent, price])));
    },
  );
});

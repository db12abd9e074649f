import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { writeTree } from "../support/files.js";
import { startPith } from "../support/gateway.js";
import { codeLines, numbered, times } from "../support/results.js";
import { ASK, anthropic, chat, gemini, talk, testRun, WIRES } from "../support/wires.js";

const [A, B, C] = ["cart", "tax", "fee"].map((label) => testRun(label));
const signed = (step) => ({ ...step, signature: `signed ${step.id}` });
const OFF = { headers: { "x-omniroute-compression": "off" } };

/** Which mode's form of a test run this is. */
const formOf = (text) => (text.includes("\x1b") ? "whole" : text.includes("test_case_30") ? "lite" : "rtk");
const formsOf = async (...call) => (await talk(...call)).results.map(formOf);

function openStore({ dataDir }) {
  const db = new Database(join(dataDir, "pith.db"));
  onTestFinished(() => db.close());
  return db;
}

test.each(WIRES)("in $name history outlasts a restart, a new mode and a parallel agent", async (wire) => {
  const pith = await startPith({ settings: { defaultMode: "lite" } });
  const first = await talk(pith, wire, [ASK, A]);
  await pith.restart();
  await pith.configure({ defaultMode: "rtk" });
  expect(await formsOf(pith, wire, [{ user: "A task of its own." }, A])).toEqual(["rtk"]);
  const second = await talk(pith, wire, [ASK, A, B]);
  await pith.configure({ defaultMode: "off" });
  const third = await talk(pith, wire, [ASK, A, B, C]);
  expect(third.results.map(formOf)).toEqual(["lite", "rtk", "whole"]);
  for (const { history } of [first, second]) expect(third.history.slice(0, history.length)).toEqual(history);
});

test("a result that passed whole because a user's pattern ran out of time stays whole, and the next is shortened", async () => {
  const pith = await startPith({ settings: { defaultMode: "stacked" } });
  const rules = [{ name: "slow", pattern: "(x+)+y", replacement: "" }];
  writeTree(pith.dataDir, { "rules/en/slow.json": JSON.stringify({ language: "en", category: "filler", rules }) });
  const slow = { user: `Could you please look at the run of ${"x".repeat(50)} for me?` };
  await talk(pith, chat, [ASK, A]);
  const record = await pith.recordOf(() => talk(pith, chat, [ASK, A, B, slow]));
  expect(record.skips[0].reason).toContain("the pipeline was stopped");
  expect(await formsOf(pith, chat, [ASK, A, B, slow, C])).toEqual(["rtk", "whole", "rtk"]);
});

test("what passed whole in mode off stays whole", async () => {
  const pith = await startPith({ settings: { defaultMode: "off" } });
  await talk(pith, chat, [ASK, A]);
  await pith.configure({ defaultMode: "rtk" });
  expect(await formsOf(pith, chat, [ASK, A, B])).toEqual(["whole", "rtk"]);
});

test("the same request under another mode is planned afresh", async () => {
  const pith = await startPith();
  expect(await formsOf(pith, chat, [ASK, A])).toEqual(["rtk"]);
  await pith.configure({ defaultMode: "lite" });
  expect(await formsOf(pith, chat, [ASK, A])).toEqual(["lite"]);
});

test("a rewind keeps what came before it, and each fork keeps its own", async () => {
  const pith = await startPith();
  await talk(pith, chat, [ASK, A]);
  await talk(pith, chat, [ASK, A, B]);
  await pith.configure({ defaultMode: "lite" });
  expect(await formsOf(pith, chat, [ASK, A, C])).toEqual(["rtk", "lite"]);
  await pith.configure({ defaultMode: "off" });
  await pith.restart();
  expect(await formsOf(pith, chat, [ASK, A, B, C])).toEqual(["rtk", "rtk", "whole"]);
  expect(await formsOf(pith, chat, [ASK, A, C, B])).toEqual(["rtk", "lite", "whole"]);
});

test.each([
  ["call ids", (step) => ({ tool_calls: [{ id: step.id }] }), [B, C]],
  ["text", (step) => ({ content: step.answer }), [{ answer: "One." }, { answer: "Two." }]],
])("conversations with the same opening are told apart by their answers' %s", async (_, messageOf, [one, two]) => {
  const pith = await startPith();
  for (const [defaultMode, step] of Object.entries({ lite: one, rtk: two })) {
    await pith.configure({ defaultMode });
    pith.provider.respond = () => ({ choices: [{ message: messageOf(step) }] });
    await pith.recordOf(() => talk(pith, chat, [ASK, A]));
  }
  await pith.restart();
  expect((await formsOf(pith, chat, [ASK, A, one, ASK]))[0]).toBe("lite");
  expect((await formsOf(pith, chat, [ASK, A, two, ASK]))[0]).toBe("rtk");
});

test("a client may reshape content, move markers, add a tool and change its system prompt", async () => {
  const pith = await startPith({ settings: { defaultMode: "lite" } });
  const marked = anthropic.body([ASK, A], { asBlocks: true, system: "Today is Monday." });
  marked.messages.at(-1).content[0].cache_control = { type: "ephemeral" };
  await pith.send(anthropic.path, marked, anthropic.headers);
  await pith.configure({ defaultMode: "rtk" });
  const reshaped = { system: "Today is Tuesday.", tools: [{ name: "Bash" }, { name: "Grep" }] };
  expect(await formsOf(pith, anthropic, [ASK, signed(A), B], reshaped)).toEqual(["lite", "rtk"]);
});

test("when a client shrinks an old result, nothing points to the text that is gone", async () => {
  const pith = await startPith();
  const read = (id, output = numbered(codeLines(80))) => ({ id, file: "cart.ts", output });
  const steps = [ASK, read("first"), A, B, read("again")];
  for (const length of [2, 3, 4]) await talk(pith, gemini, steps.slice(0, length));
  expect((await talk(pith, gemini, steps)).results[3]).toContain("[pith: ");
  const { results } = await talk(pith, gemini, [...steps.with(1, read("first", "[cleared]")), C]);
  expect(results[3]).toBe(steps[4].output);
});

describe.each([
  ["the header off", (pith, steps) => formsOf(pith, anthropic, steps, OFF)],
  [
    "the master switch",
    async (pith, steps) => {
      await pith.configure({ enabled: false });
      const forms = await formsOf(pith, anthropic, steps);
      await pith.configure({ enabled: true });
      return forms;
    },
  ],
])("%s", (_, switchedOff) => {
  test("brings the originals back, and they then stand", async () => {
    const pith = await startPith();
    await talk(pith, anthropic, [ASK, A]);
    expect(await switchedOff(pith, [ASK, A, B])).toEqual(["whole", "whole"]);
    expect(await formsOf(pith, anthropic, [ASK, A, B, C])).toEqual(["whole", "whole", "rtk"]);
  });

  test("keeps what signed thinking depends on", async () => {
    const pith = await startPith();
    await talk(pith, anthropic, [ASK, A]);
    await talk(pith, anthropic, [ASK, A, signed(B)]);
    expect(await switchedOff(pith, [ASK, A, signed(B), C])).toEqual(["rtk", "whole", "whole"]);
  });
});

test("in a conversation first seen midway, text before signed thinking stays as it came", async () => {
  const pith = await startPith();
  const record = await pith.recordOf(() => talk(pith, anthropic, [ASK, A, signed(B), C]));
  expect(anthropic.results(pith.provider.last.body).map(formOf)).toEqual(["whole", "rtk", "rtk"]);
  expect(record.skips[0].reason).toContain("signed thinking");
});

test("while the store cannot be written, history stands, new text goes whole, and both stay so", async () => {
  const pith = await startPith();
  await pith.recordOf(() => talk(pith, chat, [ASK, A]));
  const other = openStore(pith).exec("BEGIN IMMEDIATE");
  const record = await pith.recordOf(() => talk(pith, chat, [ASK, A, B]));
  expect(chat.results(pith.provider.last.body).map(formOf)).toEqual(["rtk", "whole"]);
  expect(record).toMatchObject({ status: 200, skips: [{ step: "ledger", reason: expect.stringContaining("locked") }] });
  other.exec("ROLLBACK");
  expect(await formsOf(pith, chat, [ASK, A, B, C])).toEqual(["rtk", "whole", "rtk"]);
  await pith.restart();
  expect(await formsOf(pith, chat, [ASK, A, B, C, testRun("more")])).toEqual(["rtk", "whole", "rtk", "rtk"]);
});

test("after a damaged entry a conversation is shortened and remembered again", async () => {
  const pith = await startPith();
  await talk(pith, chat, [ASK, A]);
  await pith.restart(() => openStore(pith).exec("UPDATE ledger_entries SET sealed = randomblob(100)"));
  expect(await formsOf(pith, chat, [ASK, A, B])).toEqual(["rtk", "rtk"]);
  await pith.configure({ defaultMode: "off" });
  expect(await formsOf(pith, chat, [ASK, A, B, C])).toEqual(["rtk", "rtk", "whole"]);
});

test("no text and no credential can be read on disk", async () => {
  const pith = await startPith({ settings: { defaultMode: "lite" } });
  const steps = [{ user: "Fix the marzipan module." }, { ...A, command: `TOKEN=fake123 ${A.command}` }];
  await pith.recordOf(() => pith.send(`${gemini.path}?key=query-key`, gemini.body(steps), gemini.headers));
  await pith.recordOf(() => talk(pith, anthropic, [...steps, B], { system: "You are nougat." }));
  const secrets = ["marzipan", "nougat", "fake123", "test_cart", "AssertionError", "client-key", "query-key"];
  const readable = () =>
    readdirSync(pith.dataDir, { recursive: true })
      .map((name) => join(pith.dataDir, name))
      .filter((file) => statSync(file).isFile())
      .flatMap((file) => [...secrets, "claude-opus-5-6"].filter((text) => readFileSync(file).includes(text)));
  expect(new Set(readable())).toEqual(new Set(["claude-opus-5-6"]));
});

describe("the hourly sweep", () => {
  const HOUR_MS = 3_600_000;

  async function startSwept(retention) {
    vi.useFakeTimers({ toFake: ["setInterval", "Date"], shouldAdvanceTime: true });
    onTestFinished(() => vi.useRealTimers());
    const pith = await startPith({ settings: { defaultMode: "lite" } });
    await pith.client.call("putGatewaySettings", { body: { retention } });
    return pith;
  }

  /** Whether each conversation's first result still goes in the form of the earlier mode. */
  async function remembered(pith, conversations) {
    await pith.configure({ defaultMode: "off" });
    const known = [];
    for (const steps of conversations) known.push((await formsOf(pith, chat, [...steps, C]))[0] === "lite");
    return known;
  }

  test("forgets conversations that have been idle too long", async () => {
    const pith = await startSwept({ ledgerDays: 1 });
    const [idle, active] = [A, B].map((run) => [ASK, run]);
    for (const steps of [idle, active]) await talk(pith, chat, steps);
    await vi.advanceTimersByTimeAsync(20 * HOUR_MS);
    await talk(pith, chat, [...active, testRun("more")]);
    await vi.advanceTimersByTimeAsync(10 * HOUR_MS);
    expect(await remembered(pith, [idle, active])).toEqual([false, true]);
  });

  test("forgets the oldest once the newer ones fill the size limit", async () => {
    const pith = await startSwept({ ledgerMegabytes: 1 });
    const large = (id) => ({ id, command: "./list", output: codeLines(14_000, id).join("\x1b[0m\n") });
    const conversations = times(3, (at) => [{ user: `Task ${at}.` }, A, large(`large${at}`)]);
    for (const steps of conversations) {
      await talk(pith, chat, steps);
      await vi.advanceTimersByTimeAsync(1000);
    }
    await vi.advanceTimersByTimeAsync(HOUR_MS);
    expect(await remembered(pith, conversations)).toEqual([false, true, true]);
  });
});

import { sumBy } from "es-toolkit";
import { afterEach, describe, expect, test, vi } from "vitest";
import { startPith } from "../support/gateway.js";
import { Session, sourceRead } from "../support/session.js";

const AGING = { defaultMode: "aggressive" };
const SUMMARY = /^\[pith: old result/;
const sizeOf = (messages) => sumBy(messages, (message) => JSON.stringify(message).length);

/** Reads a new file on each turn, and bills the messages as a provider would that caches whole past prompts. */
async function work(pith, session, turns) {
  const bill = { direct: 0, through: 0, rewrites: [] };
  const last = { direct: [], through: [] };
  for (let turn = 0; turn < turns; turn++) {
    const { messages } = await session.read(`file${turn}`, { lines: 60 }).send(pith);
    for (const [way, sent] of Object.entries({ direct: session.body.messages, through: messages })) {
      const extended = JSON.stringify(sent.slice(0, last[way].length)) === JSON.stringify(last[way]);
      const read = extended ? sizeOf(last[way]) : 0;
      bill[way] += read * 0.1 + (sizeOf(sent) - read) * 1.25;
      if (!extended) bill.rewrites.push(turn);
      last[way] = sent;
    }
  }
  return bill;
}

afterEach(() => vi.restoreAllMocks());

describe.each(["claude-sonnet-4-5", "gpt-5"])("a long conversation with %s", (model) => {
  test.each(["aggressive", "ultra"])("in mode %s is aged in a few steps and costs less", async (defaultMode) => {
    const pith = await startPith({ settings: { ...AGING, defaultMode } });
    const { direct, through, rewrites } = await work(pith, new Session({ model }), 60);
    expect(rewrites.length).toBeGreaterThan(0);
    expect(rewrites.length).toBeLessThan(9);
    expect(through).toBeLessThan(direct * 0.85);
  });
});

describe("cache awareness", () => {
  const longSession = (options) => new Session(options).read("cart").idle(25);

  test("runs a request with cache markers as Standard while their aging is switched off, and says so", async () => {
    const pith = await startPith({ settings: { ...AGING, cacheAware: { ageCachedHistory: false } } });
    const session = longSession();
    let answer;
    const record = await pith.recordOf(async () => {
      answer = await session.send(pith);
    });
    await expect.poll(() => answer).toBeDefined();
    expect(answer.plan).toMatch(/^standard; source=default/);
    expect(answer.results[0]).toContain("row 199 of the cart table");
    expect(record.skips).toContainEqual({ step: "aging", reason: expect.stringContaining("ageCachedHistory") });

    await pith.configure({ cacheAware: { ageCachedHistory: true } });
    answer = await session.idle(1).send(pith);
    expect(answer.plan).toMatch(/^aggressive/);
    expect(answer.results[0]).toMatch(SUMMARY);
  });

  test("always ages for a provider that caches without markers", async () => {
    const pith = await startPith({ settings: { ...AGING, cacheAware: { ageCachedHistory: false } } });
    expect((await longSession({ model: "gpt-5" }).send(pith)).results[0]).toMatch(SUMMARY);
  });
});

describe("a checkpoint", () => {
  /** A conversation with a read that is due, but not yet worth the rewrite. */
  async function nearlyDue(options) {
    const pith = await startPith({ settings: AGING });
    const session = new Session({ task: "Fix tax.js", ...options }).read("cart").read("tax", { lines: 600 });
    await session.send(pith);
    const { results } = await session.idle(10).send(pith);
    expect(results[0]).not.toMatch(SUMMARY);
    return { pith, session };
  }
  function letCacheExpire() {
    const { now } = Date;
    vi.spyOn(Date, "now").mockImplementation(() => now() + 360_000);
  }

  test("comes when the cache has expired, keeps the task, the calls and the file in use, and outlasts a restart", async () => {
    const { pith, session } = await nearlyDue();
    letCacheExpire();
    const record = await pith.recordOf(() => session.idle(1).send(pith));
    expect(record.checkpoint.reason).toBe("the cache had expired");
    const { messages } = pith.provider.last.body;
    const byModel = ({ role }) => role === "assistant";
    expect(messages[0].content).toBe("Fix tax.js");
    expect(messages.filter(byModel)).toEqual(session.body.messages.filter(byModel));

    await pith.restart();
    const next = await session.idle(1).send(pith);
    expect(next.messages.slice(0, messages.length)).toEqual(messages);
    expect(next.results[0]).toMatch(SUMMARY);
    for (const line of sourceRead("tax", { lines: 600 }).split("\n"))
      expect(next.results[1]).toContain(line.split("\t")[1]);
  });

  test("keeps each of two parallel calls with its own result", async () => {
    const pith = await startPith({ settings: AGING });
    const { body } = new Session().read("cart").read("tax").idle(12);
    const [call, result] = body.messages.splice(3, 2);
    body.messages[1].content.push(...call.content);
    body.messages[2].content.push(...result.content);
    const { messages } = (await pith.send("/v1/messages", body)).sent;
    expect(messages[1]).toEqual(body.messages[1]);
    expect(messages[2].content).toEqual([
      { type: "tool_result", tool_use_id: "call_0", content: expect.stringContaining("lines 1-200 of cart.js") },
      { type: "tool_result", tool_use_id: "call_1", content: expect.stringContaining("lines 1-200 of tax.js") },
    ]);
  });

  test("leaves the turns within `verbatim` alone, even if the other tiers are set lower", async () => {
    const pith = await startPith({ settings: { ...AGING, aggressive: { thresholds: { verbatim: 30, light: 2 } } } });
    const { results } = await new Session().read("cart").idle(12).send(pith);
    for (const line of sourceRead("cart").split("\n")) expect(results[0]).toContain(line.split("\t")[1]);
  });

  test("never comes on the client's own compaction request", async () => {
    const { pith, session } = await nearlyDue();
    letCacheExpire();
    const { results } = await session.idle(1).send(pith, { "x-claude-code-request-class": "compaction" });
    expect(results[0]).not.toMatch(SUMMARY);
  });

  test.each([
    ["aggressive", "claude-sonnet-4-5", true, 14],
    ["aggressive", "claude-opus-5-5", false, 14],
    ["ultra", "claude-opus-5-5", true, 1],
  ])(
    "inside a task in %s on %s comes: %s, and leaves %d blocks of thinking",
    async (defaultMode, model, comes, kept) => {
      const pith = await startPith({ settings: { defaultMode } });
      const session = new Session({ model, thinks: true });
      await session.send(pith);
      await session.read("cart").send(pith);
      await pith.configure({ aggressive: { summarizerEnabled: false } });
      for (let turn = 0; turn < 11; turn++) await session.idle(1).send(pith);
      await pith.configure({ aggressive: { summarizerEnabled: true } });
      letCacheExpire();
      expect(SUMMARY.test((await session.idle(1).send(pith)).results[0])).toBe(comes);
      const { messages } = await session.idle(1).send(pith);
      expect(JSON.stringify(messages).match(/signed-call_\d+/g)).toHaveLength(kept);
    },
  );

  test("moves the text of a file that was read twice to the newer read", async () => {
    const { pith, session } = await nearlyDue();
    const again = await session.read("cart").send(pith);
    expect(again.results.at(-1)).not.toContain("row 101 of the cart table");
    letCacheExpire();
    const { results } = await session.idle(1).send(pith);
    expect(results[0]).toMatch(SUMMARY);
    expect(results.at(-2)).toContain("row 101 of the cart table");
  });
});

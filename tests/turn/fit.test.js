import { describe, expect, test } from "vitest";
import { startPith } from "../support/gateway.js";
import { Session, sourceRead } from "../support/session.js";

const SUMMARY = /^\[pith: old result/;
const NOISY = Array.from({ length: 400 }, () => "\u001b[33mwarning: the cache folder is not writable\u001b[0m").join(
  "\n",
);

/** Twelve reads of about 1,400 tokens each. */
function reads() {
  const session = new Session({ model: "gpt-5" });
  for (let file = 0; file < 12; file++) session.read(`file${file}`, { lines: 60 });
  return session;
}

async function sendWithin(absoluteBudget, session, { defaultMode = "off", headers, ...budget } = {}) {
  const contextBudget = { mode: "floor", policy: "absolute", absoluteBudget, ...budget };
  const pith = await startPith({ settings: { defaultMode, contextBudget } });
  let sending;
  const record = await pith.recordOf(async () => {
    sending = session.send(pith, headers);
  });
  return { ...(await sending), record, pith };
}

describe("the context budget", () => {
  test("leaves a request within the target as it is", async () => {
    const session = reads();
    const { messages, plan } = await sendWithin(50_000, session);
    expect(messages).toEqual(session.body.messages);
    expect(plan).toBe("off; source=off");
  });

  test("says so when it depends on a window that is not known", async () => {
    const { record } = await sendWithin(0, new Session({ model: "house-model" }).read("cart"), {
      policy: "percentage",
    });
    expect(record.skips).toEqual([{ step: "budget", reason: "no context window is known for house-model" }]);
  });

  test("stops at the first rung that fits", async () => {
    const { results, record } = await sendWithin(20_000, reads().call("Bash", { command: "make" }, NOISY));
    expect(record.originalTokens).toBeGreaterThan(20_000);
    expect(record.compressedTokens).toBeLessThanOrEqual(20_000);
    expect(record.engineBreakdown.map(({ engine }) => engine)).toEqual(["lite"]);
    expect(results.filter((result) => SUMMARY.test(result))).toEqual([]);
  });

  test("keeps as many of the latest turns whole as fit", async () => {
    const { results, record } = await sendWithin(4000, reads());
    expect(record.compressedTokens).toBeLessThanOrEqual(4000);
    expect(record.compressedTokens).toBeGreaterThan(2800);
    expect(results.map((result) => SUMMARY.test(result))).toEqual([...Array(10).fill(true), false, false]);
  });

  test("takes a rewrite that fits, however little it cuts", async () => {
    const session = new Session({ model: "gpt-5" });
    session
      .call("Read", { file_path: "/repo/AGENTS.md" }, sourceRead("rules", { lines: 600 }))
      .read("cart", { lines: 40 });
    const { pith, record } = await sendWithin(100_000, session.idle(1), { defaultMode: "aggressive" });
    const absoluteBudget = record.compressedTokens - 100;
    await pith.configure({ contextBudget: { absoluteBudget } });
    const next = await pith.recordOf(() => session.idle(1).send(pith));
    expect(next.compressedTokens).toBeLessThanOrEqual(absoluteBudget);
  });

  test("rewrites history with room to spare, so that the next turns keep their cache", async () => {
    const session = reads();
    const { pith } = await sendWithin(18_000, session);
    const summaries = new Set();
    for (let turn = 0; turn < 12; turn++) {
      const { results } = await session.read(`more${turn}`, { lines: 60 }).send(pith);
      summaries.add(results.filter((result) => SUMMARY.test(result)).length);
    }
    expect(Math.max(...summaries)).toBeGreaterThan(10);
    expect(summaries.size).toBeLessThanOrEqual(5);
  });

  test("sends what cannot be made to fit, with a warning and the newest result whole", async () => {
    const { status, results, record } = await sendWithin(100, reads());
    expect(status).toBe(200);
    expect(results.at(-1)).toContain("row 59 of the file11 table");
    expect(record.skips).toContainEqual({ step: "budget", reason: expect.stringContaining("over the target of 100") });
  });

  test("yields to the header off", async () => {
    const session = reads();
    const { messages } = await sendWithin(4000, session, { headers: { "x-omniroute-compression": "off" } });
    expect(messages).toEqual(session.body.messages);
  });

  test("in mode replace-autotrigger escalates only a plan of off", async () => {
    const mode = "replace-autotrigger";
    expect((await sendWithin(4000, reads(), { mode })).results[0]).toMatch(SUMMARY);
    expect((await sendWithin(4000, reads(), { mode, defaultMode: "lite" })).results[0]).not.toMatch(SUMMARY);
  });

  test("climbs only the ladder that it is given", async () => {
    const { results } = await sendWithin(4000, reads(), { ladderOverride: [{ engine: "rtk" }] });
    expect(results[0]).not.toMatch(SUMMARY);
  });
});

describe("the model's window", () => {
  test.each([
    ["a mode that ages", { defaultMode: "aggressive" }, 5000 - 1000 - 1024],
    ["the policy percentage", { contextBudget: { mode: "floor", policy: "percentage", pct: 0.5 } }, 2500],
  ])("bounds the prompt under %s", async (_, settings, target) => {
    const pith = await startPith({ settings });
    await pith.client.call("putGatewaySettings", {
      body: { prices: [{ model: "gpt-5", input: 1, contextWindow: 5000 }] },
    });
    const record = await pith.recordOf(() => pith.send("/v1/chat/completions", { ...reads().body, max_tokens: 1000 }));
    expect(record.compressedTokens).toBeLessThanOrEqual(target);
  });

  test("is the provider's to enforce: its refusal comes back untouched", async () => {
    const refusal = '{"type":"error","error":{"type":"invalid_request_error","message":"prompt is too long: 9 > 8"}}';
    const respond = (_, response) => void response.writeHead(400).end(refusal);
    const pith = await startPith({ settings: { defaultMode: "ultra" }, respond });
    expect(await reads().send(pith)).toMatchObject({ status: 400, text: refusal });
    expect(pith.provider.requests).toHaveLength(1);
  });
});

import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { startPith } from "../support/gateway.js";
import { plainReply } from "../support/provider.js";
import { codeLines, numbered } from "../support/results.js";
import { flatBlocks, Signer } from "../support/signing-provider.js";
import { ASK, anthropic, talk, testRun } from "../support/wires.js";

const thinkingIn = (body) => flatBlocks(body).filter(({ type }) => type === "thinking");

/** A conversation whose every answer has thinking that the provider has signed. */
async function started(turns, settings) {
  const signer = new Signer();
  const pith = await startPith({ respond: signer.respond, settings });
  const steps = [ASK];
  async function turn({ headers, ...fields } = {}) {
    const { sent } = await pith.send(anthropic.path, anthropic.body(steps, fields), headers);
    steps.push(testRun(`part${steps.length}`, { signature: signer.signature }));
    return sent;
  }
  for (let count = 0; count < turns; count++) await turn();
  return { pith, signer, steps, turn };
}

const database = (pith) => join(pith.dataDir, "pith.db");

test.each([
  ["an erase", (pith) => pith.client.call("eraseEverything")],
  ["a damaged store", (pith) => pith.restart(() => writeFileSync(database(pith), "not a database".repeat(500)))],
  ["a deleted store", (pith) => pith.restart(() => rmSync(database(pith)))],
])("after %s old thinking is left out, and new thinking is kept", async (_, lose) => {
  const { pith, signer, turn } = await started(5);
  await lose(pith);
  expect(thinkingIn(await turn())).toHaveLength(0);
  await pith.restart();
  await turn();
  expect(thinkingIn(await turn())).toHaveLength(2);
  expect(signer.invalid).toEqual([]);
});

test("a turn on an older model with compression off leaves the thinking whole", async () => {
  const { signer, turn } = await started(5);
  await turn({ model: "claude-sonnet-4-5", headers: { "x-omniroute-compression": "off" } });
  expect(thinkingIn(await turn())).toHaveLength(6);
  expect(signer.invalid).toEqual([]);
});

test("thinking that was made past Pith, over the originals, is left out", async () => {
  const { signer, steps, turn } = await started(3);
  for (const label of ["direct1", "direct2"]) {
    signer.respond({ url: anthropic.path, body: anthropic.body(steps) });
    steps.push(testRun(label, { signature: signer.signature }));
  }
  signer.invalid = [];
  await turn();
  expect(signer.invalid).toEqual([]);
});

test("a clock that is far ahead sweeps nothing away, until it has stayed so for days", async () => {
  const { pith, turn } = await started(3);
  const recorded = async () => (await pith.client.call("listRequests", { query: {} })).requests.length;
  await expect.poll(recorded).toBe(3);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 100 * 86_400_000 });
  onTestFinished(() => vi.useRealTimers());
  await pith.restart();
  await pith.sweep();
  expect(await recorded()).toBe(3);
  expect(thinkingIn(await turn({ headers: { "x-omniroute-compression": "engine:rtk" } }))).toHaveLength(3);
  await expect.poll(recorded).toBe(4);
  for (let hour = 0; hour < 72; hour++) await pith.sweep();
  expect(await recorded()).toBe(1);
});

test("when a client clears what it wrote, the read that pointed there has its text again", async () => {
  const pith = await startPith({ settings: { defaultMode: "rtk" } });
  const lines = codeLines(80);
  const read = { id: "read", file: "cart.ts", output: numbered(lines) };
  const sentWith = async (content, ...later) => {
    const body = anthropic.body([ASK, { id: "write", command: "", output: "Done" }, read, ...later]);
    Object.assign(body.messages[1].content[0], { name: "Write", input: { file_path: "cart.ts", content } });
    return anthropic.results((await pith.send(anthropic.path, body)).sent)[1];
  };
  expect(await sentWith(lines.join("\n"))).toContain("the same as");
  expect(await sentWith(lines.join("\n"), testRun("one"))).toContain("the same as");
  await pith.restart();
  expect(await sentWith("[cleared]", testRun("one"), testRun("two"))).toBe(read.output);
});

test("a thread that the provider keeps gets no shortening and no styles", async () => {
  const pith = await startPith({ settings: { outputStyles: [{ id: "terse-prose", level: "full" }] } });
  const whole = anthropic.body([ASK, testRun("cart", { signature: "signed" })], { thread: { type: "create" } });
  const next = {
    ...whole,
    messages: whole.messages.slice(-1),
    thread: { type: "continue", previous_message_id: "msg_1" },
  };
  for (const body of [{ ...whole, messages: whole.messages.slice(0, 1) }, next, whole]) {
    expect((await pith.send(anthropic.path, body)).sent).toEqual(body);
  }
});

describe("a provider's compaction", () => {
  const summary = { role: "assistant", content: [{ type: "compaction", content: "Earlier work." }] };
  const compacted = (steps) => {
    const body = anthropic.body([{ user: "Go on." }, ...steps.slice(-3)]);
    return { ...body, messages: [summary, ...body.messages.slice(1)] };
  };

  test("leaves the kept results as they were sent, with their thinking", async () => {
    const { pith, steps, turn } = await started(4);
    const before = anthropic.results(await turn());
    const { sent } = await pith.send(anthropic.path, compacted(steps));
    expect(anthropic.results(sent).slice(0, 2)).toEqual(before.slice(-2));
    expect(thinkingIn(sent)).toHaveLength(3);
  });

  test("takes their thinking away if how they were sent is no longer known", async () => {
    const { pith, steps } = await started(5);
    await pith.restart();
    expect(thinkingIn((await pith.send(anthropic.path, compacted(steps))).sent)).toEqual([]);
  });

  test("is asked for in a side call, which gets no styles", async () => {
    const pith = await startPith({ settings: { outputStyles: [{ id: "terse-prose", level: "full" }] } });
    const body = anthropic.body([ASK], { compaction: { type: "summarize" } });
    expect((await pith.send(anthropic.path, body)).sent).toEqual(body);
  });
});

test("a conversation is counted as it is sent, and a lone text whole", async () => {
  const pith = await startPith();
  const steps = [ASK, testRun("cart")];
  const { results } = await talk(pith, anthropic, steps);
  const counted = async (...all) => (await pith.send("/v1/messages/count_tokens", anthropic.body(all))).sent;
  expect(results[0]).toContain("[pith: ");
  expect(anthropic.results(await counted(...steps))).toEqual(results);
  expect(anthropic.results(await counted(...steps, { answer: "Done." }, ASK))).toEqual(results);
  const lone = { user: testRun("cart").output };
  expect(await counted(lone)).toEqual(anthropic.body([lone]));
});

test("the retries of a first request are one conversation, and a new start is another", async () => {
  let failures = 2;
  const pith = await startPith({
    respond: ({ url }, response) => (failures-- > 0 ? void response.writeHead(529).end() : plainReply(url)),
  });
  const ids = [];
  while (ids.length < 4)
    ids.push((await pith.recordOf(() => pith.send(anthropic.path, anthropic.body([ASK])))).conversation);
  expect(ids.map((id) => id === ids[0])).toEqual([true, true, true, false]);
});

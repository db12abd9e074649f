import { sum, sumBy } from "es-toolkit";
import { expect, test } from "vitest";
import { DAY_MS, MINUTE_MS } from "../../../src/main/time.ts";
import { sessionEndpoints } from "../../../src/shared/api/sessions.ts";
import { startBilled, usd } from "../../support/billing.js";
import { readTree } from "../../support/files.js";
import { plainReply } from "../../support/provider.js";
import { times } from "../../support/results.js";
import { ASK, anthropic, responses, testRun } from "../../support/wires.js";

const near = (value) => expect.closeTo(value, 9);
const OK = { answer: "ok" };

async function start() {
  const pith = await startBilled();
  await pith.client.call("putGatewaySettings", { body: { prices: [{ model: "mine", input: 2, output: 0 }] } });
  const send = (steps, headers, { wire = anthropic, prompt = 1000, ...fields } = {}) =>
    pith.billed(wire, steps, plainReply(wire.path, { prompt }), { model: "mine", headers, ...fields });
  const list = async (query) => (await pith.client.call("listSessions", { query })).sessions;
  return { pith, send, list };
}

test("a conversation, its subagent, its compaction and its side calls are one session", async () => {
  const { pith, send, list } = await start();
  const own = { "x-claude-code-session-id": "s-1" };
  const system = "# Environment\n - Primary working directory: /projects/shop";
  const records = [
    await send([{ user: "Name this." }], own, { tools: [], prompt: 100 }),
    await send([ASK], own, { system, prompt: 2000 }),
    await send(
      [{ user: "Find the cart." }],
      { ...own, "x-claude-code-agent-id": "a" },
      { system: `${system}/cart`, prompt: 4000 },
    ),
    await send(
      [ASK, OK, { user: "Shorten." }],
      { ...own, "x-claude-code-request-class": "compaction" },
      { prompt: 8000 },
    ),
    await send([{ user: "This session is being continued from one before." }], own, { system, prompt: 16_000 }),
  ];
  expect(records.map(({ session, kind }) => `${session} ${kind}`)).toEqual(
    ["side", "main", "subagent", "compaction", "main"].map((kind) => `s-1 ${kind}`),
  );
  const [session, ...others] = await list();
  expect(others).toEqual([]);
  expect(sessionEndpoints.getSession.response.parse(session)).toEqual(session);
  expect(session).toMatchObject({
    id: "s-1",
    project: "/projects/shop",
    requests: 5,
    spentUsd: near(usd([30_100, 2])),
    conversation: records[4].conversation,
  });
  const params = { id: "s-1" };
  expect(await pith.client.call("getSession", { params })).toEqual(session);
  expect((await pith.client.call("getSessionParts", { params })).parts).toMatchObject(
    records.map(({ kind, conversation, spentUsd }) => ({ kind, conversation, spentUsd })),
  );
  await pith.client.call("eraseEverything");
  await expect(pith.client.call("getSession", { params })).rejects.toMatchObject({ status: 404 });
});

test.each([
  ["OpenCode", (id, parent) => ({ "x-opencode-session-id": id, "x-opencode-parent-session-id": parent })],
  ["Codex", (id, parent) => ({ "session-id": id, "thread-id": id, "x-codex-parent-thread-id": parent })],
  [
    "Codex, sharing an id,",
    (id, parent) => ({ "session-id": "a", "thread-id": id, "x-codex-parent-thread-id": parent }),
  ],
])("the subagents of %s join the session that began them, at any depth", async (_, headersOf) => {
  const { send, list } = await start();
  for (const [id, parent] of [
    ["a", ""],
    ["b", "a"],
    ["c", "b"],
  ]) {
    await send([{ user: `Task ${id}.` }], headersOf(id, parent), { wire: responses });
  }
  expect(await list()).toMatchObject([{ id: "a", requests: 3 }]);
});

test("all sessions can be listed, the latest or the costliest first", async () => {
  const { pith, send, list } = await start();
  const sizes = times(60, (at) => 1000 + ((at * 37) % 60));
  for (const [at, prompt] of sizes.entries()) {
    await send([{ user: `Task ${at}.` }], {}, { prompt });
    pith.wait(MINUTE_MS);
  }
  const all = async (order) => [...(await list({ order })), ...(await list({ order, offset: 30 }))];
  const promptsOf = (sessions) => sessions.map(({ billedTokens }) => billedTokens - 5);
  expect(promptsOf(await all("latest"))).toEqual(sizes.toReversed());
  expect(promptsOf(await all("costliest"))).toEqual(sizes.toSorted((a, b) => b - a));
  expect((await pith.client.call("listSessions", { query: { offset: 30 } })).more).toBe(false);
});

test("spend by session keeps to the period, and adds up to its total", async () => {
  const { pith, send } = await start();
  await send([ASK], { "session-id": "long" }, { prompt: 9000 });
  await send([{ user: "Old." }], { "session-id": "old" });
  pith.wait(DAY_MS);
  await send([ASK, OK, ASK], { "session-id": "long" }, { prompt: 2000 });
  await send([{ user: "New." }], { "session-id": "new" }, { prompt: 3000 });
  const { rows, total } = await pith.client.call("getSpend", { query: { by: "session", range: "today" } });
  expect(rows).toMatchObject([
    { name: "new", spentUsd: near(0.006) },
    { name: "long", spentUsd: near(0.004) },
  ]);
  expect(total.spentUsd).toEqual(near(sumBy(rows, ({ spentUsd }) => spentUsd)));
});

test("a record says what fills its context", async () => {
  const { send } = await start();
  const read = {
    id: "read",
    file: "/shop/cart.txt",
    output: times(300, (at) => `the cart adds item ${at}`).join("\n"),
  };
  const { context, compressedTokens } = await send([ASK, read, testRun("cart")], {}, { prompt: 2500 });
  expect(Math.abs(sum(Object.values(context)) - compressedTokens)).toBeLessThanOrEqual(3);
  expect(context.files).toBeGreaterThan(0.8 * compressedTokens);
  for (const part of ["head", "output", "calls", "messages"]) expect(context[part]).toBeGreaterThan(0);
  expect(context.thinking).toBe(0);
});

test("an agent that names no session has one for its subagent, side call and compaction, across a restart", async () => {
  const { pith, send, list } = await start();
  const system = (folder) =>
    `You are the GitHub Copilot CLI.\n<environment_context>\n* Current working directory: ${folder}`;
  const call = (steps, type, fields) =>
    send(steps, type ? { "x-interaction-type": `conversation-${type}` } : {}, { system: system("/shop"), ...fields });
  const [errand, summary] = [{ user: "Find the cart." }, { user: "The conversation history has been summarized." }];
  const records = [await call([ASK], "user")];
  const elsewhere = await call([{ user: "Add the tax." }], "user", { system: system("/tax") });
  records.push(await call([errand], "subagent"), await call([errand, OK, ASK]));
  await pith.restart();
  records.push(await call([errand, OK, ASK, OK, ASK]), await call([ASK, OK, ASK]));
  records.push(await call([{ user: "Name this." }], "", { tools: [], system: "You are the GitHub Copilot CLI." }));
  records.push(await call([{ user: "Shorten." }], "compaction"), await call([summary]));
  expect(records.map(({ kind }) => kind).join()).toBe("main,subagent,subagent,subagent,main,side,compaction,main");
  expect(await list()).toMatchObject([
    { id: records[0].session, requests: 8, conversation: records[7].conversation },
    { id: elsewhere.session, requests: 1 },
  ]);

  await call([{ user: "Something new." }], "user");
  pith.wait(DAY_MS);
  await call([{ user: "Shorten an old one." }], "compaction");
  expect((await list()).map(({ requests }) => requests)).toEqual([1, 1, 8, 1]);
});

test("erase leaves no name of a model, project or session in the data directory", async () => {
  const { pith, send } = await start();
  const fields = { wire: responses, model: "gpt-5-walrus", system: "Working directory: /narwhal", prompt: 6000 };
  const read = { id: "read", file: "/cart.txt", output: times(800, (at) => `the cart adds item ${at}`).join("\n") };
  await send([ASK, read], { "session-id": "quokka" }, fields);
  pith.wait(60 * MINUTE_MS);
  await send([ASK, read, OK, ASK], { "session-id": "quokka" }, fields);
  const found = () => new Set(JSON.stringify(readTree(pith.dataDir)).match(/walrus|narwhal|quokka/g)).size;
  expect(found()).toBe(3);
  await pith.client.call("eraseEverything");
  expect(found()).toBe(0);
});

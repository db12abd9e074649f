import { expect, onTestFinished, test, vi } from "vitest";
import { addCombo, addProvider, asking, refusing } from "../../routing/harness.js";
import { startBilled } from "../../support/billing.js";
import { commandFor } from "../../support/command.js";
import { plainReply } from "../../support/provider.js";
import { askChatGpt, CLAUDE_LOGIN, HOUR, MINUTE, setLimit, spend } from "../../support/quota.js";
import { ASK, anthropic, chat, gemini, responses } from "../../support/wires.js";

const limitOf = (pith) => pith.client.call("getDailyLimit");
const alertsOf = async (pith) => (await pith.client.call("listAlerts")).alerts;
const counted = (pith, ...call) => pith.recordOf(() => spend(pith, ...call));

async function startAtLimit() {
  const pith = await startBilled();
  await setLimit(pith, { usd: 3, refuse: true });
  await counted(pith, 3);
  return pith;
}

test("there is no limit at first, and one that is set later knows what the day has cost", async () => {
  const pith = await startBilled();
  await counted(pith, 300);
  expect(await limitOf(pith)).toMatchObject({ usd: null, refuse: false, spentUsd: 300, reached: false });
  await setLimit(pith, { refuse: true });
  expect([(await counted(pith, 3)).status, await alertsOf(pith)]).toEqual([200, []]);
  await setLimit(pith, { usd: 303 });
  expect((await spend(pith, 3)).status).toBe(402);
});

test("unless refusal is chosen, the limit is news once and requests go on", async () => {
  const pith = await startBilled();
  await setLimit(pith, { usd: 5 });
  await counted(pith, 3);
  expect(await alertsOf(pith)).toEqual([]);
  await counted(pith, 3);
  const [alert] = await alertsOf(pith);
  expect(alert).toMatchObject({ told: false, body: expect.stringMatching(/^\$6.00 of \$5.00 .* still go through/) });
  await pith.client.call("markAlertTold", { body: { id: alert.id } });
  await pith.restart();
  expect([(await counted(pith, 3)).status, await alertsOf(pith)]).toMatchObject([200, [{ told: true }]]);
  await setLimit(pith, { usd: 10 });
  expect(await alertsOf(pith)).toEqual([]);
  await counted(pith, 3);
  expect(await alertsOf(pith)).toMatchObject([{ told: false }]);
});

const message = expect.stringMatching(/daily limit.*raise the limit or switch it off in Pith's Settings/);
const openAi = { error: { message, type: "invalid_request_error", param: null, code: null } };

test.each([
  [anthropic, 402, { type: "error", error: { type: "billing_error", message } }],
  [chat, 400, openAi],
  [responses, 400, openAi],
  [gemini, 400, { error: { code: 400, status: "INVALID_ARGUMENT", message } }],
])("$0.name is refused in its own shape, and nothing reaches the provider", async (wire, code, error) => {
  const pith = await startAtLimit();
  const { status, text } = await pith.send(wire.path, wire.body([ASK]), wire.headers);
  expect([status, JSON.parse(text), pith.provider.requests.length]).toEqual([code, error, 1]);
});

test("the request that follows a reply at once is refused, while that reply's long prompt is still counted", async () => {
  const pith = await startBilled();
  await setLimit(pith, { usd: 0.9, refuse: true });
  const statuses = [];
  for (const turn of [1, 2, 3, 4]) {
    const system = Array.from({ length: 20_000 }, (_, at) => `word${at * turn}`).join(" ");
    statuses.push((await spend(pith, 0.3, undefined, { system })).status);
  }
  expect(statuses).toEqual([200, 200, 200, 402]);
});

test("it holds over a restart and an erase, until it is raised or switched off", async () => {
  const pith = await startAtLimit();
  await pith.client.call("eraseEverything");
  await pith.restart();
  const statuses = [];
  for (const change of [{}, { usd: 6 }, {}, { refuse: false }, { refuse: true }, { usd: null }]) {
    await setLimit(pith, change);
    statuses.push((await spend(pith, 3)).status);
  }
  expect(statuses).toEqual([402, 200, 402, 200, 402, 200]);
});

test("it rolls over at local midnight, and a reply counts on the day that it was asked for", async () => {
  vi.stubEnv("TZ", "Asia/Kolkata");
  onTestFinished(() => vi.unstubAllEnvs());
  const pith = await startAtLimit();
  expect((await limitOf(pith)).resetsAt).toBe(Date.parse("2027-01-05T18:30:00Z"));
  pith.wait(6 * HOUR + 29 * MINUTE);
  expect((await spend(pith, 3)).status).toBe(402);
  pith.wait(2 * MINUTE);
  expect([await limitOf(pith), await alertsOf(pith)]).toMatchObject([{ spentUsd: 0, reached: false }, []]);
  expect((await counted(pith, 1.5)).status).toBe(200);

  pith.wait(24 * HOUR - 2 * MINUTE);
  await pith.billed(anthropic, [ASK], ({ url }) => {
    pith.wait(2 * MINUTE);
    return plainReply(url);
  });
  expect((await limitOf(pith)).spentUsd).toBe(0);
});

test("subscriptions, free routes and the sample neither count nor are refused", async () => {
  const pith = await startAtLimit();
  expect((await counted(pith, 30, CLAUDE_LOGIN)).status).toBe(200);
  expect((await pith.recordOf(() => askChatGpt(pith, {}))).status).toBe(200);
  expect((await pith.send("/v1/messages/count_tokens", asking("claude-sonnet-4-5"), anthropic.headers)).status).toBe(
    200,
  );
  await pith.client.call("playSample");
  expect((await limitOf(pith)).spentUsd).toBe(3);
  expect(
    (await pith.send("/v1/embeddings", { model: "text-embedding-3-small", input: "a" }, chat.headers)).status,
  ).toBe(400);
});

test("watching only still counts, and a model with no price is counted apart", async () => {
  const pith = await startBilled({ settings: { watchOnly: true } });
  await counted(pith, 3);
  await counted(pith, 3, undefined, { model: "nobody-knows" });
  expect(await limitOf(pith)).toMatchObject({ spentUsd: 3, unpricedRequests: 1 });
});

test("a combo's paid target counts even for a subscriber, and past the limit only the subscription is tried", async () => {
  const pith = await startBilled({ respond: refusing(429) });
  const paid = await addProvider(pith, "paid", {
    respond: ({ url }) => plainReply(url, { prompt: 0, output: 200_000 }),
  });
  const targets = ["anthropic/claude-sonnet-4-5", "paid/claude-sonnet-4-5"];
  await addCombo(pith, "own-first", targets);
  await addCombo(pith, "paid-first", targets.toReversed());
  await setLimit(pith, { usd: 3, refuse: true });
  const ask = async (model, headers) => (await pith.send("/v1/messages", asking(model), headers)).status;
  expect(await pith.recordOf(() => ask("own-first", CLAUDE_LOGIN))).toMatchObject({ subscription: false, spentUsd: 3 });

  const statuses = [];
  for (const headers of [CLAUDE_LOGIN, anthropic.headers])
    for (const model of ["own-first", "paid-first", targets[1]]) statuses.push(await ask(model, headers));
  expect(statuses).toEqual([429, 429, 402, 402, 402, 402]);
  expect([paid.requests.length, pith.provider.requests.length]).toEqual([1, 3]);
});

test.each([0, -1, "5"])("a limit of %j is refused by name", async (usd) => {
  await expect(setLimit(await startBilled(), { usd })).rejects.toThrow("dailyLimit.usd");
});

test("`pith status` mentions a limit only once it is reached", async () => {
  const pith = await startAtLimit();
  const run = commandFor(pith);
  expect((await run("status")).stdout).toMatch(/Daily limit +reached, \$3.00 of \$3.00. .* refused until midnight/);
  await setLimit(pith, { usd: 4 });
  expect((await run("status")).stdout).not.toContain("Daily limit");
  expect((await run("status", "--json")).json.dailyLimit).toMatchObject({ usd: 4, spentUsd: 3, reached: false });
});

import { expect, onTestFinished, test } from "vitest";
import { CASES } from "../../src/main/eval/cases/index.ts";
import { runCommand } from "../support/command.js";
import { plainReply, startProvider } from "../support/provider.js";

const KEY = "sk-eval-0123456789";
const lastText = ({ messages }) => messages.at(-1).content;
const isJudging = ({ body }) => body.model === "judge";

/** Knows the answer only while the context shows the evidence. */
function reader(body, { wordy } = {}) {
  const { gold, evidence = [gold] } = CASES.find(({ question }) => question === lastText(body));
  const context = JSON.stringify(body.messages.slice(0, -1));
  if (!evidence.every((text) => context.includes(JSON.stringify(text).slice(1, -1)))) return "UNKNOWN";
  return wordy ? `It is ${gold}` : `**${gold}**.`;
}

function soundJudge(body) {
  const { first, second } = JSON.parse(lastText(body));
  return /^(Four|The missing)/.test(second) || second === `It is ${first}` ? "SAME" : "DIFFERENT";
}

async function evaluate(args, { answer = reader, judge = soundJudge, provider = "custom", intercept } = {}) {
  const server = await startProvider((received, response) => {
    if (intercept?.(received, response)) return undefined;
    const reply = (isJudging(received) ? judge : answer)(received.body);
    return plainReply(received.url, typeof reply === "string" ? { text: reply } : reply);
  });
  onTestFinished(server.close);
  const address = ["--provider", provider, "--base-url", provider === "anthropic" ? server.url : `${server.url}/v1`];
  const models = ["--answer-model", "reader", "--judge-model", "judge", "--price", "1,2", "--key-env", "KEY"];
  const result = await runCommand(["eval", ...address, ...models, ...args], { env: { KEY } });
  return Object.assign(result, { requests: server.requests });
}

test("a case whose evidence a mode removes shows as its regression, by mode and kind", async () => {
  const { json, requests } = await evaluate(["--mode", "lite", "rtk", "--sample", "10", "--json"], {
    provider: "anthropic",
  });
  const [lite, rtk] = json.modes;
  expect(lite.overall).toMatchObject({ casesScored: 10, fullAccuracyPct: 100, fidelityPreservedPct: 100 });
  expect(rtk.overall).toMatchObject({ compressedAccuracyPct: 90, goldAccuracyDeltaPct: -10, fidelityPreservedPct: 90 });
  expect(rtk.regressions).toEqual([{ id: "pytest-passing-name", answer: "UNKNOWN" }]);
  expect(rtk.perKind[0]).toMatchObject({ kind: "logs", casesScored: 2, compressedAccuracyPct: 50 });
  expect(rtk.perKind[0].meanRatio).toBeLessThan(0.5);

  // Exact answers need the judge for its self-test alone, and no request is made twice.
  expect(requests.filter(isJudging)).toHaveLength(6);
  expect(new Set(requests.map(({ bytes }) => `${bytes}`)).size).toBe(requests.length);
  expect(json.totalCostUsd).toBeCloseTo((requests.length * (1000 * 1 + 5 * 2)) / 1e6, 9);
  expect(requests[0]).toMatchObject({ url: "/v1/messages", headers: { "x-api-key": KEY } });
});

test("the judge grades what is not exact, and an unreadable verdict scores nothing", async () => {
  const judge = (body) => (lastText(body).includes("ord_7741") ? "Hard to say" : soundJudge(body));
  const answer = (body) => reader(body, { wordy: true });
  const { stdout, requests } = await evaluate(["--sample", "3"], { answer, judge, provider: "openai" });
  expect(stdout).toMatch(/^balanced +2 +1 +100\.0% +100\.0% +100\.0%/m);
  expect(stdout).toContain("balanced could not score odd-status: The judge's verdict could not be read.");
  expect(requests[0]).toMatchObject({ url: "/v1/chat/completions", headers: { authorization: `Bearer ${KEY}` } });
  expect(requests[0].body).toHaveProperty("max_completion_tokens");
});

test("a judge that fails its self-test ends the run before any case is asked", async () => {
  const { code, stderr, requests } = await evaluate([], { judge: () => "SAME" });
  expect([code, requests.every(isJudging)]).toEqual([1, true]);
  expect(stderr).toContain("failed its self-test");
});

test("the cost cap is never passed, and the report says that it is partial", async () => {
  const { json } = await evaluate(["--cost-cap-usd", "0.025", "--json"]);
  expect(json.partial).toBe(true);
  expect(json.totalCostUsd).toBeLessThanOrEqual(0.025);
  expect(json.modes[0].overall.casesScored).toBeGreaterThan(0);
});

test("a rate limit is waited out; a refusal is reported without the key", async () => {
  let calls = 0;
  const intercept = (_, response) =>
    calls++
      ? response.writeHead(401).end(JSON.stringify({ error: { message: `Incorrect key ${KEY}` } }))
      : response.writeHead(429, { "retry-after": "0" }).end();
  const { code, stderr } = await evaluate([], { intercept });
  expect([code, calls, stderr]).toEqual([1, 2, "pith: The provider answered 401: Incorrect key …\n"]);
});

test("--styles compares the reported output tokens with and without each style", async () => {
  const answer = ({ messages }) => ({ output: messages[0].content.includes("Output Styles") ? 150 : 200 });
  const { json } = await evaluate(["--styles", "--sample", "2", "--json"], { answer });
  expect(json.styles[0]).toMatchObject({ style: "none", meanOutputTokens: 200, changePct: 0, addedPromptTokens: 0 });
  expect(json.styles[1]).toMatchObject({ style: "terse-prose", meanOutputTokens: 150, changePct: -25 });
  expect(json.styles[1].addedPromptTokens).toBeGreaterThan(20);
});

test.each([
  [[], "--provider is required"],
  [["--provider", "custom", "--answer-model", "homemade"], "Pass --price"],
  [["--provider", "custom", "--answer-model", "gpt-5.4"], "needs --base-url"],
  [["--provider", "openai", "--answer-model", "gpt-5.4"], "Set OPENAI_API_KEY"],
])("%j is wrong usage", async (args, cause) => {
  expect(await runCommand(["eval", ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
});

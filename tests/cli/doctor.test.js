import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { HOMES } from "../agents/homes.js";
import { addProvider } from "../routing/harness.js";
import { commandFor } from "../support/command.js";
import { writeTree } from "../support/files.js";
import { scratchDir, startPith } from "../support/gateway.js";
import { plainReply, startProvider } from "../support/provider.js";

const faultsOf = ({ json }) => json.checks.flatMap(({ name, faults }) => faults.map((fault) => ({ name, ...fault })));
const fault = (name, problem, remedy) => ({
  name,
  problem: expect.stringContaining(problem),
  remedy: expect.stringContaining(remedy),
});

test("a sound install passes, and its upstreams are asked with no key", async () => {
  const pith = await startPith();
  expect(await commandFor(pith, { ANTHROPIC_API_KEY: "sk-secret" })("doctor", "--json")).toMatchObject({
    code: 0,
    json: { ok: true },
  });
  expect(pith.provider.last.method).toBe("HEAD");
  expect(JSON.stringify(pith.provider.requests.map(({ headers }) => headers))).not.toContain("sk-secret");
});

test("a dead upstream and an overriding variable each come with a remedy", async () => {
  const pith = await startPith();
  writeTree(pith.home, HOMES["claude-code"].files);
  pith.provider.close();
  const result = await commandFor(pith, { CLAUDE_CODE_USE_VERTEX: "1" })("doctor", "--json");
  expect(result.code).toBe(1);
  expect(faultsOf(result)).toEqual([
    fault("Upstream", "ECONNREFUSED", "HTTPS_PROXY"),
    fault("Upstream", "ECONNREFUSED", "HTTPS_PROXY"),
    fault("Claude Code", "CLAUDE_CODE_USE_VERTEX", "Unset"),
  ]);
});

test("a taken port and a damaged store are reported, and the store is not touched", async () => {
  const pith = await startPith();
  const store = join(pith.dataDir, "pith.db");
  await pith.restart(async () => {
    writeFileSync(store, "not a database".repeat(100));
    const faults = faultsOf(await commandFor(pith)("doctor", "--json", "--port", new URL(pith.provider.url).port));
    expect(faults.slice(0, 2)).toEqual([
      fault("Port", "Another program", "--port"),
      fault("Store", "damaged", "Restart"),
    ]);
    expect(readFileSync(store, "utf8")).toBe("not a database".repeat(100));
  });
});

test("an added provider that is down or lacks its key is reported", async () => {
  const pith = await startPith();
  (await addProvider(pith, "down")).close();
  await addProvider(pith, "keyless", { key: undefined, keyEnv: "KEYLESS_KEY" });
  expect(faultsOf(await commandFor(pith)("doctor", "--json"))).toEqual([
    fault("Provider down", "ECONNREFUSED", "Check the URL"),
    fault("Provider keyless", "KEYLESS_KEY", "Set it"),
  ]);
});

test("a loopback upstream is not asked through the web proxy", async () => {
  const [pith, proxy] = [await startPith(), await startProvider()];
  onTestFinished(proxy.close);
  expect((await commandFor(pith, { HTTP_PROXY: proxy.url, HTTPS_PROXY: proxy.url })("doctor")).code).toBe(0);
  expect([pith.provider.last.method, proxy.requests]).toEqual(["HEAD", []]);
});

test("status and doctor speak of the folder that they run in, and of a gateway that has stopped", async () => {
  const folder = scratchDir();
  const pith = await startPith({ settings: { projectModes: { [folder]: "off" } } });
  writeTree(folder, HOMES["claude-code"].project);
  await pith.client.call("connectAgent", { params: { id: "claude-code" } });
  const [atHome, there] = [commandFor(pith, {}, pith.home), commandFor(pith, {}, folder)];
  expect((await atHome("status")).stdout).toMatch(/^Mode +balanced\n.*^Claude Code +connected/ms);
  const { stdout } = await there("status");
  expect(stdout).toMatch(/^Mode +off \(in this project\)\n.*^Claude Code +goes past Pith/ms);
  expect(stdout).toContain("settings.local.json");
  expect(faultsOf(await there("doctor", "--json"))).toEqual([fault("Claude Code", "settings.local.json", "pith run")]);
  await pith.restart(async () => {
    expect((await atHome("doctor")).stdout).toContain("Claude Code: goes direct until Pith starts");
  });
});

test("a daily limit is a fault while it refuses calls", async () => {
  const pith = await startPith({ respond: ({ url }) => plainReply(url, { prompt: 10_000 }) });
  const body = { model: "claude-sonnet-4-5", messages: [{ role: "user", content: "hi" }] };
  await pith.recordOf(() => pith.send("/v1/messages", body));
  const faultsWith = async (refuse) => {
    await pith.client.call("putGatewaySettings", { body: { dailyLimit: { usd: 0.01, refuse } } });
    return faultsOf(await commandFor(pith)("doctor", "--json"));
  };
  expect(await faultsWith(true)).toEqual([fault("Daily limit", "refused until midnight", "Settings")]);
  expect(await faultsWith(false)).toEqual([]);
});

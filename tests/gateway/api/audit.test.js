import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { countTokens } from "../../../src/main/accounting/tokenizer.ts";
import { auditReportSchema } from "../../../src/shared/api/audit.ts";
import { commandFor, runCommand } from "../../support/command.js";
import { readTree, writeTree } from "../../support/files.js";
import { scratchDir, startPith } from "../../support/gateway.js";
import { plainReply } from "../../support/provider.js";
import { claudeLines, codexLines, jsonLines, noisySteps } from "../../support/transcripts.js";

const CLAUDE = jsonLines(claudeLines(noisySteps(3, "private_host")));
const CODEX = jsonLines(codexLines(noisySteps(2, "private_host")));

const finished = ({ client }) =>
  vi.waitUntil(() => client.call("getAudit").then((state) => !state.running && state), { timeout: 50_000 });

test("it reads both agents' custom folders, changes nothing there, and keeps figures alone", async () => {
  const root = scratchDir();
  writeTree(root, { "claude/projects/shop/a.jsonl": CLAUDE, "codex/archived_sessions/rollout-b.jsonl": CODEX });
  const before = readTree(root);
  const pith = await startPith({ env: { CLAUDE_CONFIG_DIR: join(root, "claude"), CODEX_HOME: join(root, "codex") } });
  const subjects = [];
  const connected = Promise.withResolvers();
  const stop = pith.client.subscribe(({ subject }) => subjects.push(subject), connected.resolve);
  await connected.promise;

  await pith.client.call("startAudit", { body: {} });
  const { report } = await finished(pith);
  expect(auditReportSchema.parse(report)).toEqual(report);
  expect(report).toMatchObject({ files: 2, conversations: 2, calls: 7, recommended: "lite" });
  expect(JSON.stringify(report)).not.toMatch(/private_host|cart|check0/);
  expect(readTree(root)).toEqual(before);
  expect(pith.provider.requests).toEqual([]);
  // The start, each file and the end.
  await expect.poll(() => subjects.filter((subject) => subject === "audit")).toHaveLength(4);
  stop();

  await pith.restart();
  expect((await pith.client.call("getAudit")).report).toEqual(report);
  await pith.client.call("eraseEverything");
  expect((await pith.client.call("getAudit")).report).toBeNull();
});

test("it needs the token and a full path, runs one at a time, and lets traffic pass", async () => {
  const pith = await startPith();
  writeTree(pith.home, { ".claude/projects/shop/a.jsonl": jsonLines(claudeLines(noisySteps(300))) });
  for (const method of ["GET", "POST", "DELETE"]) expect((await pith.fetch(method, "/api/audit")).status).toBe(401);
  await expect(pith.client.call("startAudit", { body: { path: "shop" } })).rejects.toThrow("full path");

  await pith.client.call("startAudit", { body: {} });
  await expect(pith.client.call("startAudit", { body: {} })).rejects.toMatchObject({ status: 409 });
  const { status } = await pith.send("/v1/messages", { model: "m", messages: [{ role: "user", content: "hi" }] });
  expect(status).toBe(200);
  expect(await pith.client.call("stopAudit")).toMatchObject({ running: null, problem: "The audit was stopped." });
});

test("it follows a linked project folder once, takes ~, and remembers its folder until an erase", async () => {
  const pith = await startPith();
  const elsewhere = scratchDir();
  writeTree(elsewhere, { "a.jsonl": CLAUDE });
  writeTree(pith.home, { ".claude/projects/tax/b.jsonl": CODEX });
  for (const link of ["shop", "shop-again"])
    symlinkSync(elsewhere, join(pith.home, ".claude/projects", link), "junction");
  symlinkSync(pith.home, join(elsewhere, "loop"), "junction");
  const wanted = { path: "~/.claude", limit: 20 };
  for (const body of [{}, wanted]) {
    await pith.client.call("startAudit", { body });
    expect((await finished(pith)).report).toMatchObject({ files: 2, calls: 7 });
  }
  await pith.restart();
  expect(await pith.client.call("getAudit")).toMatchObject({
    wanted,
    report: { places: [join(pith.home, ".claude")] },
  });
  await pith.client.call("eraseEverything");
  expect((await pith.client.call("getAudit")).wanted).toBeNull();
});

test("a recording's pauses, head, output and one-hour cache are billed", async () => {
  const folder = scratchDir();
  const messages = ["user", "assistant", "user", "assistant", "user"].map((role) => ({ role, content: "word" }));
  const calls = [0, 1800, 7200].map((at) => ({ at, output: 1000 }));
  const request = { model: "claude-sonnet-4-5", messages };
  writeTree(folder, { "a.json": JSON.stringify({ api: "anthropic", request, head: 9999, subscription: true, calls }) });
  const { json } = await runCommand(["audit", folder, "--defaults", "--json"]);
  expect(json.spentUsd).toBeCloseTo((10_000 * 6 + (10_000 * 0.3 + 2 * 6) + 10_004 * 6 + 3000 * 15) / 1e6, 9);
});

test("the command audits through a running gateway, and by itself with --defaults", async () => {
  const pith = await startPith();
  const folder = scratchDir();
  writeTree(folder, { "a.jsonl": `${CLAUDE}{"cut`, "b.jsonl.gz": "not gzip", "notes.json": "{}" });
  const run = commandFor(pith);

  const alone = await run("audit", folder, "--defaults");
  expect(alone.stdout).toMatch(/^Lite +\$0\.\d+ +\d\d\.\d%.* 0 of 3 /m);
  expect(alone.stdout).toContain("Recommended: Lite");
  expect(alone.stdout).toContain("notes.json: it is not a recording");
  expect((await pith.client.call("getAudit")).report).toBeNull();

  const { json } = await run("audit", folder, "--json");
  expect(json).toMatchObject({ calls: 4, skipped: { damagedLines: 1, unreadFiles: 2 } });
  expect((await pith.client.call("getAudit")).report).toEqual(json);
  expect(await run("audit")).toMatchObject({ code: 1, stderr: expect.stringContaining("No transcript") });
});

test("a recording that stops at a prompt ends with a call, whatever the case of its name", async () => {
  const folder = scratchDir();
  const messages = claudeLines(noisySteps(2)).map(({ message: { role, content } }) => ({ role, content }));
  const request = { model: "claude-sonnet-4-5", messages: messages.slice(0, -1) };
  writeTree(folder, { "A.JSON": JSON.stringify({ api: "anthropic", request }, null, 2) });
  expect((await runCommand(["audit", folder, "--defaults", "--json"])).json).toMatchObject({ calls: 3, actions: 2 });
});

test("when nothing can be read, the error says what was skipped", async () => {
  const folder = scratchDir();
  writeTree(folder, { "a.jsonl": "not JSON\n", "b.json": '{"api": "anthropic",' });
  const { code, stderr } = await runCommand(["audit", folder, "--defaults"]);
  expect(code).toBe(1);
  expect(stderr).toMatch(/damaged: 1 line.*b\.json: it is not valid JSON/);
});

/** The audit of a session that really ran in this mode, against a provider that counts and caches what it is sent. */
async function auditAfter(defaultMode) {
  let read = 0;
  function respond({ url, body }) {
    const prompt = countTokens(
      [body.system, ...body.messages.flatMap(({ content }) => content[0].content ?? [])].join(),
    );
    const reply = plainReply(url, { prompt, read, written: prompt - read });
    read = prompt;
    return reply;
  }
  const pith = await startPith({ respond, settings: { defaultMode } });
  const lines = claudeLines(noisySteps(4));
  const system = "Keep to the style of the code. ".repeat(1000);
  for (const [at, line] of lines.entries()) {
    line.timestamp = new Date().toISOString();
    if (line.type !== "assistant") continue;
    const messages = lines.slice(0, at).map(({ message: { role, content } }) => ({ role, content }));
    const body = { model: line.message.model, system, messages, cache_control: { type: "ephemeral" } };
    const { usage } = await pith.recordOf(() => pith.send("/v1/messages", body));
    line.message.usage = {
      input_tokens: 0,
      cache_read_input_tokens: usage.cacheReadTokens,
      cache_creation_input_tokens: usage.cacheWriteTokens,
      output_tokens: usage.completionTokens,
    };
  }
  writeTree(pith.home, { ".claude/projects/shop/a.jsonl": jsonLines(lines) });
  await pith.client.call("startAudit", { body: {} });
  return (await finished(pith)).report;
}

test("a session that went through Pith is audited as one that did not", async () => {
  const [direct, through] = [await auditAfter("off"), await auditAfter("lite")];
  expect(through.spentUsd / direct.spentUsd).toBeCloseTo(1, 1);
  expect(through.modes[0].savedUsd / direct.modes[0].savedUsd).toBeCloseTo(1, 1);
});

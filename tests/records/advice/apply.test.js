import { chmodSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import jsonc from "jsonc-parser";
import { describe, expect, test } from "vitest";
import { CORE, playSession, playSessions, SPARE, TRACKER } from "../../support/advice.js";
import { readTree } from "../../support/files.js";
import { PRICE, startAdvised } from "./harness.js";

const TOOLS = "claude-code:tools";
const SERVER = "claude-code:server:tracker";
const FILE = ".claude/settings.json";
const SETTINGS = '\uFEFF{\r\n\t// mine\r\n\t"permissions": { "deny": ["Read(.env)"] },\r\n\t"model": "opus"\r\n}';

async function advised(files = { [FILE]: SETTINGS }, session = {}) {
  const pith = await startAdvised({ files });
  await playSessions(pith, { tools: [...CORE, ...SPARE, ...TRACKER], ...session });
  const file = join(pith.home, FILE);
  const text = () => readFileSync(file, "utf8");
  return Object.assign(pith, { file, text, denied: () => jsonc.parse(text().replace("\uFEFF", "")).permissions.deny });
}

test("only Apply writes, it writes what the preview showed, and Undo gives back the bytes", async () => {
  const pith = await advised();
  const preview = await pith.preview(TOOLS);
  expect(pith.text()).toBe(SETTINGS);
  expect(await pith.apply(TOOLS, { digest: preview.digest })).toEqual(preview);
  expect(pith.text()).toBe(SETTINGS.replace('.env)"', '.env)", "Workflow", "ScheduleWakeup"'));
  expect(await pith.report()).toMatchObject({
    items: [{ id: SERVER }],
    applied: [{ id: TOOLS, holds: true, requests: 0 }],
  });
  await expect(pith.apply(TOOLS)).rejects.toThrow("applied already");

  await pith.restart();
  await pith.undo(TOOLS);
  expect(pith.text()).toBe(SETTINGS);
  expect(await pith.ids()).toEqual([SERVER, TOOLS]);
  await expect(pith.undo(TOOLS)).rejects.toThrow("No applied advice");
});

test("every route needs the token", async () => {
  const pith = await advised();
  const routes = ["preview", "apply", "undo"].map((verb) => ["POST", `/api/advice/${TOOLS}/${verb}`]);
  for (const [method, path] of [["GET", "/api/advice"], ["POST", "/api/advice/news"], ...routes]) {
    expect((await pith.fetch(method, path)).status).toBe(401);
  }
  expect(pith.text()).toBe(SETTINGS);
});

test("a symlink and the file's mode stay", async () => {
  const pith = await advised({ "dotfiles/claude.json": SETTINGS });
  const target = join(pith.home, "dotfiles/claude.json");
  mkdirSync(join(pith.home, ".claude"));
  symlinkSync(target, pith.file);
  chmodSync(target, 0o644);
  await pith.apply(SERVER);
  expect(readFileSync(target, "utf8")).toContain("mcp__tracker");
  await pith.undo(SERVER);
  expect([lstatSync(pith.file).isSymbolicLink(), statSync(target).mode & 0o777, pith.text()]).toEqual([
    true,
    0o644,
    SETTINGS,
  ]);
});

describe("refused, with the file left alone", () => {
  test.each([
    ["a change since the preview", '{"permissions": {"deny": ["Workflow"]}}', "no longer the preview's"],
    ["a file that does not parse", '{"permissions": ', "does not parse"],
    ["settings that say so already", '{"permissions": {"deny": ["ScheduleWakeup", "Workflow"]}}', "already say so"],
  ])("%s", async (_, text, message) => {
    const pith = await advised();
    const { digest } = await pith.preview(TOOLS);
    writeFileSync(pith.file, text);
    await expect(pith.apply(TOOLS, { digest })).rejects.toThrow(message);
    expect([pith.text(), (await pith.report()).applied]).toEqual([text, []]);
  });

  test("a tool that has been called since the preview", async () => {
    const pith = await advised();
    const { digest } = await pith.preview(TOOLS);
    await playSession(pith, { calls: ["Workflow"] });
    await expect(pith.apply(TOOLS, { digest })).rejects.toThrow("no longer the preview's");
    expect(pith.text()).toBe(SETTINGS);
  });
});

test("the user's later edits stay, and an edit of the key itself is reported", async () => {
  const pith = await advised();
  await pith.apply(TOOLS);
  writeFileSync(pith.file, pith.text().replace("opus", "sonnet").replace(', "Workflow"', ""));
  expect((await pith.report()).applied).toMatchObject([{ holds: false }]);
  await pith.undo(TOOLS);
  expect(pith.text()).toBe(SETTINGS.replace("opus", "sonnet"));
});

test("applied advice outlasts a quit and a disconnect, and leaves the connection sound", async () => {
  const pith = await advised({});
  const params = { id: "claude-code" };
  await pith.client.call("connectAgent", { params, body: { approveRecall: true } });
  await pith.apply(SERVER);
  await pith.restart(() => expect(JSON.parse(pith.text())).toEqual({ permissions: { deny: ["mcp__tracker"] } }));
  await pith.apply(TOOLS);
  await pith.undo(SERVER);
  expect((await pith.client.call("listAgents")).agents[0]).toMatchObject({ connected: true, faults: [] });
  await pith.client.call("disconnectAgent", { params });
  expect(pith.denied()).toEqual(["Workflow", "ScheduleWakeup"]);
  await pith.undo(TOOLS);
  expect(readTree(pith.home)).toEqual({});
});

test("a kept tool can be switched off later, as an item of its own", async () => {
  const pith = await advised();
  await pith.apply(TOOLS, { keep: ["Workflow"] });
  await pith.apply(`${TOOLS}:2`);
  await pith.undo(TOOLS);
  expect(pith.denied()).toEqual(["Read(.env)", "Workflow"]);
});

describe("what it really saved", () => {
  const savedBy = async (pith) => (await pith.report()).applied[0];
  const onLive = async (pith, query) => (await pith.client.call("getOverview", { query })).advised;

  test("comes from the heads that arrive, and is on Live beside the totals", async () => {
    const pith = await advised();
    const size = (await pith.item(TOOLS)).parts.reduce((sum, { tokens }) => sum + tokens, 0);
    await pith.apply(TOOLS);
    await playSession(pith, { tools: [...CORE, ...SPARE, ...TRACKER] });
    expect([(await savedBy(pith)).requests, await onLive(pith, {})]).toEqual([0, null]);

    await playSession(pith, { tools: [...CORE, ...TRACKER], project: "/projects/new" });
    const { requests, saved } = await savedBy(pith);
    expect(requests).toBe(2);
    expect(saved.tokens / (2 * size)).toBeCloseTo(1, 1);
    expect(saved.usd / ((size * (PRICE.write + PRICE.read)) / 1e6)).toBeCloseTo(1, 1);
    expect(await onLive(pith, {})).toEqual(saved);
    expect(await onLive(pith, { project: "/projects/shop" })).toBeNull();
    expect((await pith.totals()).savedUsd).toBeLessThanOrEqual(0);

    await pith.undo(TOOLS);
    await playSession(pith, { tools: CORE });
    expect(await onLive(pith, {})).toEqual(saved);
  });

  test("is nothing in a project or on a model that never had the server", async () => {
    const pith = await advised();
    await playSession(pith, { tools: CORE, project: "/projects/other", model: "claude-opus-4-5" });
    await pith.apply(SERVER);
    await playSession(pith, { tools: CORE, project: "/projects/other" });
    await playSession(pith, { tools: CORE, model: "claude-opus-4-5" });
    expect((await savedBy(pith)).requests).toBe(0);
    await playSession(pith, { tools: CORE });
    expect((await savedBy(pith)).requests).toBe(2);
  });

  test("is less the cache that an open session lost by it", async () => {
    const pith = await advised();
    const applying = (turn) => turn && pith.apply(TOOLS).then(() => ({ tools: [...CORE, ...TRACKER] }));
    await playSession(pith, { tools: [...CORE, ...SPARE, ...TRACKER], before: applying });
    expect((await savedBy(pith)).saved.usd).toBeLessThan(0);
  });
});

test("news is given once, for a saving that is worth it, even across a restart", async () => {
  const pith = await startAdvised();
  const news = async () => (await pith.client.call("takeAdviceNews")).item?.id;
  await playSessions(pith);
  expect([await pith.ids(), await news()]).toEqual([[TOOLS], undefined]);
  await playSessions(pith, { tools: [...CORE, ...TRACKER], calls: Array(15).fill("Bash") });
  expect(await news()).toBe(SERVER);
  await pith.restart();
  expect(await news()).toBeUndefined();
});

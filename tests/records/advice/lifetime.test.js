import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { HOUR_MS, MINUTE_MS } from "../../../src/main/time.ts";
import { CORE, filler, playSession } from "../../support/advice.js";
import { plainReply } from "../../support/provider.js";
import { startAdvised } from "./harness.js";

const ID = "claude-code:lifetime";
const settingsOf = ({ home }) => JSON.parse(readFileSync(join(home, ".claude/settings.json"), "utf8"));

/** Three sessions, hours apart, with these minutes before each request but the first. */
async function work(pith, minutes, session) {
  for (let count = 0; count < 3; count++) {
    const before = (turn) => pith.wait(turn ? minutes[turn - 1] * MINUTE_MS : 2 * HOUR_MS);
    const output = (turn) => `${turn}${filler(1000)}`;
    await playSession(pith, { tools: CORE, calls: minutes.map(() => "Bash"), output, before, ...session });
  }
}

const start = (options) => startAdvised({ settings: { defaultMode: "off" }, ...options });

test.each([
  [[1, 1, 1, 1], "5m"],
  [[1, 20, 1, 50], "1h"],
  [[1, 90, 1, 90], "5m"],
])("with pauses of %j minutes, each lifetime's replay costs what the other really does", async (minutes, cheaper) => {
  const runs = {};
  for (const ttl of ["5m", "1h"]) {
    const pith = await start();
    await work(pith, minutes, { ttl });
    runs[ttl] = { ...(await pith.report()), billed: (await pith.totals()).costUsd };
  }
  for (const [current, { lifetimes, items }] of Object.entries(runs)) {
    expect(lifetimes).toMatchObject([{ agent: "claude-code", kind: "main", current, cheaper }]);
    for (const ttl of ["5m", "1h"]) expect(lifetimes[0].costs[ttl].usd / runs[ttl].billed).toBeCloseTo(1, 2);
    expect(items.some(({ id }) => id === ID)).toBe(current !== cheaper);
  }
});

test("the longer lifetime is applied, measured, and advised against once it loses", async () => {
  const pith = await start();
  await work(pith, [20, 20]);
  expect((await pith.item(ID)).evidence).toMatch(/6 pauses .* 3 of 3 sessions/);
  await pith.apply(ID);
  expect(settingsOf(pith)).toEqual({ promptCacheTtl: "1h" });
  expect(await pith.item(`${ID}:2`)).toBeUndefined();

  await work(pith, [20, 20], { ttl: "1h" });
  const [{ requests, saved }] = (await pith.report()).applied;
  expect([requests, saved.usd > 0]).toEqual([9, true]);

  for (let times = 0; times < 2; times++) await work(pith, [90, 90, 90], { ttl: "1h" });
  const { applied, items } = await pith.report();
  expect(applied[0].saved.usd).toBeLessThan(0);
  expect(items.find(({ kind }) => kind === "lifetime")).toMatchObject({
    canApply: false,
    remedy: "Undo the change that you applied.",
  });
});

test("subagents are judged apart, and have their own setting", async () => {
  const pith = await start();
  await work(pith, [1, 1]);
  await work(pith, [20, 20], { headers: { "x-claude-code-agent-id": "a1" } });
  expect(await pith.item(ID)).toBeUndefined();
  await pith.apply(`${ID}:subagents`);
  expect(settingsOf(pith)).toEqual({ subagentPromptCacheTtl: "1h" });
});

test("a variable that outranks the setting is named, and nothing is written", async () => {
  const pith = await start({ files: { ".claude/settings.json": '{"env": {"FORCE_PROMPT_CACHING_5M": "1"}}' } });
  await work(pith, [20, 20]);
  await expect(pith.apply(ID)).rejects.toThrow("FORCE_PROMPT_CACHING_5M is set");
  expect(settingsOf(pith).promptCacheTtl).toBeUndefined();
});

test("a pause is seen across a restart", async () => {
  const pith = await start();
  const before = (turn) => pith.restart(() => pith.wait(turn ? 20 * MINUTE_MS : 2 * HOUR_MS));
  await work(pith, [20, 20], { before });
  expect((await pith.item(ID)).evidence).toContain("6 pauses");
});

test("in a mode that ages, the replay counts what Pith sheds when the cache has expired", async () => {
  const minutes = [...Array(24).fill(1), 20, ...Array(6).fill(1)];
  const lines = (turn) => Array.from({ length: 60 }, (_, at) => `step ${turn} gave value ${at * turn} for row_${at}`);
  const session = { output: (turn) => lines(turn).join("\n"), input: { command: "./report" } };
  const runs = {};
  for (const ttl of ["5m", "1h"]) {
    const pith = await start({ settings: { defaultMode: "balanced" } });
    await work(pith, minutes, { ...session, ttl });
    const { requests } = await pith.client.call("listRequests", { query: {} });
    expect(requests.some(({ checkpoint }) => checkpoint)).toBe(ttl === "5m");
    runs[ttl] = (await pith.report()).lifetimes[0].costs;
  }
  for (const ttl of ["5m", "1h"]) expect(runs["1h"][ttl].usd / runs["5m"][ttl].usd).toBeCloseTo(1, 1);
}, 60_000);

test("a cache that is missed with no pause is no reason for a longer lifetime", async () => {
  const pith = await start({ respond: ({ url }) => plainReply(url, { prompt: 5000, written: 5000 }) });
  await work(pith, [1, 1], { system: filler(3000), before: () => pith.wait(MINUTE_MS) });
  expect((await pith.report()).lifetimes).toMatchObject([{ current: "5m", cheaper: "5m" }]);
  expect(await pith.item(ID)).toBeUndefined();
});

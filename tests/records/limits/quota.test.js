import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { addCombo, addProvider, asking } from "../../routing/harness.js";
import { startBilled } from "../../support/billing.js";
import {
  answeringWith,
  askChatGpt,
  askClaude,
  CLAUDE_LOGIN,
  chatGptWindow,
  claudeWindow,
  DAY,
  HOUR,
  MINUTE,
  seconds,
  unified,
} from "../../support/quota.js";

const NOON = Date.parse("2027-01-05T12:00:00Z");
const RESET = NOON + 4 * HOUR;

const windowsOf = async (pith) => (await (await pith.fetch("GET", "/api/quota")).json()).windows;
const usesOf = async (pith) => (await windowsOf(pith)).map(({ name, usedPercent }) => [name, usedPercent]);

/** As the desktop app does. */
async function news(pith) {
  const untold = (await pith.client.call("listAlerts")).alerts.filter(({ told }) => !told);
  for (const { id } of untold) await pith.client.call("markAlertTold", { body: { id } });
  return untold.map(({ title }) => title);
}

test("each window of both subscriptions is read from replies that pass unchanged, and kept over a restart", async () => {
  const pith = await startBilled();
  expect(await windowsOf(pith)).toEqual([]);
  const week = NOON + 3 * DAY;
  const claude = {
    ...claudeWindow("7d", 0.57, week),
    ...claudeWindow("5h", 1.04, RESET),
    ...claudeWindow("7d_oi", 0, week),
  };
  expect(Object.fromEntries((await askClaude(pith, claude)).headers)).toMatchObject(claude);
  pith.wait(HOUR);
  await askChatGpt(pith, {
    ...chatGptWindow("primary", 10_080, 12.5, week),
    ...chatGptWindow("secondary", 300, 3, RESET),
  });

  await pith.restart();
  const windows = await windowsOf(pith);
  expect(windows).toMatchObject([
    { subscription: "chatgpt", name: "ChatGPT 5-hour window", windowMinutes: 300, usedPercent: 3, resetsAt: RESET },
    { name: "ChatGPT weekly window", usedPercent: 12.5, resetsAt: week },
    { subscription: "claude", name: "Claude 5-hour window", usedPercent: 104, resetsAt: RESET, reachesLimitAt: null },
    { name: "Claude weekly window", windowMinutes: 10_080, usedPercent: 57, resetsAt: week },
    { name: "Claude weekly model window", usedPercent: 0 },
  ]);
  expect(windows.map(({ observedAt }) => Math.floor((observedAt - NOON) / HOUR))).toEqual([1, 1, 0, 0, 0]);
  expect(pith.provider.requests).toHaveLength(2);
});

test("extra usage is told once when it begins, and its limit is listed once some of it is used", async () => {
  const pith = await startBilled();
  const week = claudeWindow("7d", 0.5, NOON + DAY);
  for (const idle of [{ "overage-status": "rejected" }, { "overage-status": "allowed", "overage-utilization": "0.0" }])
    await askClaude(pith, { ...claudeWindow("5h", 1, RESET), ...week, ...unified(idle) });
  expect(await windowsOf(pith)).toMatchObject([{ billsExtra: false }, { billsExtra: false }]);
  expect(await news(pith)).toEqual(["The Claude 5-hour window has passed 95%"]);

  const month = NOON + 20 * DAY;
  for (const [used, told] of [
    [0.31, ["The Claude 5-hour window is used up"]],
    [0.82, ["The Claude extra-usage limit has passed 80%"]],
  ]) {
    const extra = { "overage-in-use": true, "overage-utilization": used, "overage-reset": seconds(month) };
    await askClaude(pith, { ...claudeWindow("5h", 1.01, RESET), ...week, ...unified(extra) });
    expect(await news(pith)).toEqual(told);
  }
  expect((await pith.client.call("listAlerts")).alerts[0].body).toContain("billed as extra usage");
  expect(await windowsOf(pith)).toMatchObject([
    { billsExtra: true },
    { billsExtra: false },
    { name: "Claude extra-usage limit", usedPercent: 82, resetsAt: month },
  ]);
  pith.wait(5 * HOUR);
  expect((await windowsOf(pith))[0]).toMatchObject({ usedPercent: null, billsExtra: false });
});

test("a 429 is read, also one that only names the limiting window", async () => {
  const pith = await startBilled();
  await askChatGpt(pith, chatGptWindow("primary", 300, 100, RESET), 429);
  await askClaude(
    pith,
    unified({ status: "rejected", "representative-claim": "seven_day", reset: seconds(RESET) }),
    429,
  );
  expect(await windowsOf(pith)).toMatchObject([
    { name: "ChatGPT 5-hour window", usedPercent: 100 },
    { name: "Claude weekly window", usedPercent: 100, resetsAt: RESET },
  ]);
});

test("a 429 that a combo passes over is read, and neither another provider's headers nor a key's", async () => {
  const pith = await startBilled({ respond: answeringWith(claudeWindow("5h", 1, RESET), 429) });
  await addProvider(pith, "other", { respond: answeringWith(claudeWindow("5h", 0.1, RESET)) });
  await addCombo(pith, "both", ["anthropic/claude-sonnet-4-5", "other/kimi"]);
  await pith.send("/v1/messages", asking("both"), { "x-api-key": "client-key" });
  expect(await windowsOf(pith)).toEqual([]);
  expect((await pith.send("/v1/messages", asking("both"), CLAUDE_LOGIN)).status).toBe(200);
  expect(await usesOf(pith)).toEqual([["Claude 5-hour window", 100]]);
});

test("an odd or missing value leaves what was known", async () => {
  const pith = await startBilled();
  await askClaude(pith, claudeWindow("5h", 0.4, RESET));
  for (const odd of ["", "n/a", "-0.1", "NaN", "Infinity", "0x1", "0.5, 0.6", "85", "9".repeat(400)]) {
    expect((await askClaude(pith, claudeWindow("5h", odd, RESET))).status).toBe(200);
  }
  await askClaude(pith, {});
  // A plan with one window sends zeros for the other.
  await askChatGpt(pith, chatGptWindow("secondary", 0, 0, 0));
  expect(await windowsOf(pith)).toMatchObject([{ usedPercent: 40, resetsAt: RESET }]);
  for (const reset of ["", "soon", 0, RESET]) {
    await askClaude(pith, unified({ "5h-utilization": 0.41, "5h-reset": reset }));
    expect(await windowsOf(pith)).toMatchObject([{ usedPercent: 41, resetsAt: RESET }]);
  }
});

test.each([
  ["its reset", claudeWindow("5h", 0.9, RESET), 4 * HOUR],
  ["its length, if no reset was given", unified({ "5h-utilization": 0.9 }), 5 * HOUR],
])("a window is no longer used after %s, and a week later not listed", async (_, headers, left) => {
  const pith = await startBilled();
  await askClaude(pith, headers);
  pith.wait(left - MINUTE);
  expect(await windowsOf(pith)).toMatchObject([{ usedPercent: 90 }]);
  pith.wait(2 * MINUTE);
  expect([await windowsOf(pith), await news(pith)]).toMatchObject([[{ usedPercent: null, resetsAt: null }], []]);
  pith.wait(7 * DAY);
  expect(await windowsOf(pith)).toEqual([]);
});

test("80% and 95% are each news once in a period, through restarts, wavering resets and late replies", async () => {
  const pith = await startBilled();
  const after = (fraction, reset = RESET) =>
    askClaude(pith, claudeWindow("5h", fraction, reset)).then(() => news(pith));
  const [eighty, ninetyFive] = [80, 95].map((percent) => [`The Claude 5-hour window has passed ${percent}%`]);
  expect([await after(0.79), await after(0.8), await after(0.79), await after(0.85, RESET + 2000)]).toEqual([
    [],
    eighty,
    [],
    [],
  ]);
  await pith.restart();
  expect([await after(0.9), await after(0.95), await after(0.94)]).toEqual([[], ninetyFive, []]);
  await pith.restart();
  expect(await after(1)).toEqual([]);

  pith.wait(4 * HOUR + MINUTE);
  const next = RESET + 5 * HOUR;
  expect([await after(0.01, next), await after(1), await usesOf(pith)]).toEqual([
    [],
    [],
    [["Claude 5-hour window", 1]],
  ]);
  expect(await after(0.97, next)).toEqual(ninetyFive);
  // The provider resets it early.
  pith.wait(HOUR);
  expect([await after(0.02, next + HOUR), await after(0.81, next + HOUR)]).toEqual([[], eighty]);
});

test("two accounts keep their own windows, and their ids are not stored", async () => {
  const pith = await startBilled();
  const told = [];
  for (const _ of [1, 2]) {
    await askChatGpt(pith, chatGptWindow("primary", 300, 85, RESET), 200, "account-at-work");
    await askChatGpt(pith, chatGptWindow("primary", 300, 5, RESET + HOUR), 200, "account-at-home");
    told.push(...(await news(pith)));
  }
  expect(told).toEqual(["The ChatGPT #1 5-hour window has passed 80%"]);
  await askClaude(pith, { ...claudeWindow("5h", 0.1, RESET), "anthropic-organization-id": "account-of-claude" });
  await askClaude(pith, claudeWindow("5h", 0.2, RESET));
  expect(await usesOf(pith)).toEqual([
    ["ChatGPT #1 5-hour window", 85],
    ["ChatGPT #2 5-hour window", 5],
    ["Claude 5-hour window", 20],
  ]);
  expect(spawnSync("grep", ["-rlE", "account-(at|of)", pith.dataDir]).status).toBe(1);
});

/** The minutes from the last of these replies, which come `gap` apart, until the window is said to run out. */
async function forecast(pith, key, reset, gap, percents) {
  for (const [at, percent] of percents.entries()) {
    if (at) pith.wait(gap);
    await askClaude(pith, claudeWindow(key, percent / 100, reset));
  }
  const [{ reachesLimitAt }] = await windowsOf(pith);
  return reachesLimitAt && Math.round((reachesLimitAt - Date.now()) / MINUTE);
}

test.each([
  ["a point a minute leaves 40 minutes", "5h", RESET, 10 * MINUTE, [40, 50, 60], 40],
  ["only the last 100 minutes count", "5h", RESET, 30 * MINUTE, [0, 40, 50, 60, 70], 90],
  ["the reset comes first", "5h", RESET, 10 * MINUTE, [40, 42, 44], null],
  ["two replies are too few", "5h", RESET, 20 * MINUTE, [40, 60], null],
  ["a burst is too short", "5h", RESET, 2 * MINUTE, [40, 45, 50, 55, 60, 65, 70], null],
  ["one point may be rounding", "5h", RESET, 10 * MINUTE, [97, 97, 98], null],
  ["it is used up already", "5h", RESET, 10 * MINUTE, [80, 90, 100], null],
  ["a working day is not a week's pace", "7d", NOON + 6 * DAY, 4 * HOUR, [10, 20, 30], null],
  ["30 points a day leave a day", "7d", NOON + 6 * DAY, DAY, [10, 40, 70], 24 * 60],
])("pace: %s", async (_, key, reset, gap, percents, minutes) => {
  expect(await forecast(await startBilled(), key, reset, gap, percents)).toBe(minutes);
});

test("a forecast outlasts a restart, is in the alert, and fades in a pause", async () => {
  const pith = await startBilled();
  await forecast(pith, "5h", RESET, 10 * MINUTE, [62, 72, 82]);
  await pith.restart();
  const { alerts } = await pith.client.call("listAlerts");
  expect(alerts[0].body).toMatch(/^82% used, resets .*\d\d:\d\d\. At this pace it runs out around .*\d\d:\d\d\.$/);
  pith.wait(90 * MINUTE);
  expect(await windowsOf(pith)).toMatchObject([{ usedPercent: 82, reachesLimitAt: null }]);
});

test("erasing takes the windows too", async () => {
  const pith = await startBilled();
  await askClaude(pith, claudeWindow("5h", 0.9, RESET));
  await pith.client.call("eraseEverything");
  await pith.restart();
  expect(await windowsOf(pith)).toEqual([]);
});

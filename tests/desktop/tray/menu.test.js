import { expect, onTestFinished, test, vi } from "vitest";
import { trayMenu } from "../../../src/main/desktop/tray/menu.ts";
import { statusOf } from "../../../src/main/desktop/tray/summary.ts";
import { describePlan } from "../../../src/main/plan/describe.ts";
import { DEFAULT_SETTINGS } from "../../../src/shared/settings/compression.ts";
import { applyPatch } from "../../../src/shared/settings/merge.ts";

const TODAY = {
  requests: 4,
  billedTokens: 2_500_000,
  tokensSaved: 12_340,
  spentUsd: 8.5,
  savedUsd: 1.5,
  savedPercent: 15,
  unknownSpendRequests: 0,
  unbilledRequests: 0,
  estimatedRequests: 0,
  estimatedUsageRequests: 0,
  subscriptionRequests: 0,
};

function trayFor(patch = {}, { today, ...rest } = {}) {
  const { settings } = applyPatch(DEFAULT_SETTINGS, patch);
  const combos = [{ id: "c1", name: "R&D", pipeline: [{ engine: "lite" }] }];
  const state = {
    desktop: { gateway: "running", problem: null, startAtLogin: false, messages: [] },
    snapshot: {
      settings,
      today: { ...TODAY, ...today },
      combos,
      plan: describePlan({ settings, combos }),
      pendingTrust: [],
      quota: [],
      dailyLimit: { usd: null },
      ...rest,
    },
    quittingWhenIdle: false,
  };
  const change = vi.fn();
  const top = trayMenu(state, { change });
  const items = top.flatMap((item) => [item, ...(item.submenu ?? [])]);
  return {
    icon: statusOf(state).icon,
    labels: items.map(({ label }) => label),
    selected: top.filter(({ type, checked }) => type === "radio" && checked).map(({ label }) => label),
    /** The settings after a click. */
    click(label) {
      items.find((item) => item.label === label).click();
      return applyPatch(settings, change.mock.lastCall[0]).settings;
    },
  };
}

const SPENT = "Spent today: $8.50";
const SAVED = "Saved today: $1.50 · 15.0% · 12.3K tokens";

test.each([
  [{}, [SPENT, SAVED]],
  [{ savedUsd: -0.25, tokensSaved: -80, savedPercent: -3.03 }, [SPENT, "Saved today: -$0.25 · -3.0% · -80 tokens"]],
  [{ spentUsd: 0.001 }, ["Spent today: under $0.01", SAVED]],
  [{ spentUsd: null, savedUsd: null, savedPercent: null }, ["Spent today: 2.5M tokens", "Saved today: 12.3K tokens"]],
  [{ unknownSpendRequests: 1 }, ["Spent today: at least $8.50", SAVED]],
  [{ estimatedUsageRequests: 1 }, [`${SPENT} (estimated)`, SAVED]],
  [{ subscriptionRequests: 3, estimatedRequests: 1 }, [`${SPENT} (partly API-equivalent, estimated)`, SAVED]],
  [{ unbilledRequests: 4 }, ["Nothing billed today"]],
  [{ requests: 0 }, ["No requests today"]],
])("status, today's spend and its net saving come first: %j", (today, lines) => {
  expect(trayFor({}, { today }).labels.slice(0, 1 + lines.length)).toEqual(["Pith is on: Balanced", ...lines]);
});

test("the subscriptions' windows are at the top, each with its age and any forecast", () => {
  const at = (hour, minute = 0, day = 5) => new Date(2027, 0, day, hour, minute).getTime();
  vi.useFakeTimers({ now: at(12) });
  onTestFinished(() => vi.useRealTimers());
  const window = (name, usedPercent, resetsAt, observedAt, reachesLimitAt = null) => ({
    name,
    usedPercent,
    resetsAt,
    observedAt,
    reachesLimitAt,
  });
  const quota = [
    window("Claude 5-hour window", 82, at(14, 30), at(12), at(12, 40)),
    window("Claude weekly window", 99.6, at(9, 0, 8), at(11, 53)),
    window("ChatGPT 5-hour window", null, null, at(1)),
    window("ChatGPT weekly window", 12, null, at(1)),
  ];
  expect(trayFor({}, { quota }).labels.slice(0, 7)).toEqual([
    "Claude 5-hour window: 82% used · resets 14:30 · seen just now",
    "At this pace it runs out around 12:40",
    "Claude weekly window: 99% used · resets Jan 8, 09:00 · seen 7 min ago",
    "ChatGPT 5-hour window: has reset",
    "ChatGPT weekly window: 12% used · seen 11 h ago",
    undefined,
    "Pith is on: Balanced",
  ]);
});

test.each([
  [{}, ["Daily limit: $8.50 of $10.00"]],
  [
    { unpricedRequests: 2 },
    ["Daily limit: at least $8.50 of $10.00", "2 requests with no known price are not counted"],
  ],
  [{ usd: 8, reached: true, refuse: false }, ["Daily limit reached: $8.50 of $8.00"]],
  [
    { usd: 8, reached: true },
    ["Daily limit reached: $8.50 of $8.00", "Requests on API keys are refused until midnight"],
  ],
])("a daily limit is at the top while it is on: %j", (change, lines) => {
  const { labels } = trayFor({}, { dailyLimit: { usd: 10, spentUsd: 8.5, refuse: true, ...change } });
  expect(labels.slice(0, labels.indexOf(undefined))).toEqual(lines);
});

test("while watching only, the saving is what would have been", () => {
  const tray = trayFor({ watchOnly: true }, { today: { watchOnly: { tokensSaved: 900, savedUsd: 0.02 } } });
  expect([tray.icon, tray.labels[2]]).toEqual(["off", "Would have saved today: $0.02 · 900 tokens"]);
});

test.each([
  [{ activeComboId: "c1" }, "Combo R&&D"],
  [{ engines: { caveman: { enabled: true } } }, "Custom engines"],
  [{ enabled: false }, "Off (keeps forwarding)"],
])("what outranks the mode is ticked in its place, until a mode is picked: %j", (patch, label) => {
  const tray = trayFor(patch);
  expect(tray.selected).toEqual([label]);
  expect(tray.click("Lite")).toMatchObject({
    enabled: true,
    defaultMode: "lite",
    activeComboId: null,
    enginesExplicit: false,
  });
});

test.each([{ contextBudget: { mode: "floor" } }, { activeComboId: "c1" }])(
  "auto-trigger is not named under %j",
  (patch) => {
    expect(trayFor({ ...patch, autoTriggerTokens: 32_000 }).labels.join()).not.toContain("32K");
  },
);

test("overrides that remain are named", () => {
  const patch = { projectModes: { "/src/shop": "off" }, comboOverrides: { cheap: "ultra" }, autoTriggerTokens: 32_000 };
  expect(trayFor(patch).labels.filter((label) => label?.startsWith("Override"))).toEqual([
    "Override: Project shop uses Off",
    "Override: Routing combo cheap uses Ultra",
    "Override: Stacked from 32K tokens",
  ]);
});

test("aging cached history is offered with the modes that age, and stays while it is on", () => {
  const offers = (patch) => trayFor(patch).labels.some((label) => label?.startsWith("Age cached history"));
  expect(["rtk", "aggressive", "ultra"].map((defaultMode) => offers({ defaultMode }))).toEqual([false, true, true]);
  expect(offers({ cacheAware: { ageCachedHistory: true } })).toBe(true);
});

test("a style's tick leaves the others' levels alone, and can switch the legacy output mode off", () => {
  const tray = trayFor({ outputStyles: [{ id: "ponytail", level: "ultra" }] });
  expect(tray.labels).toContain("A conversation keeps the styles it began with");
  expect(tray.click("Less code").outputStyles).toEqual([
    { id: "ponytail", level: "ultra" },
    { id: "less-code", level: "full" },
  ]);
  expect(trayFor({ cavemanOutputMode: { enabled: true } }).click("Terse prose")).toMatchObject({
    outputStyles: [],
    cavemanOutputMode: { enabled: false },
  });
});

test("the classical Chinese style is offered only for Chinese", () => {
  expect(trayFor().labels).not.toContain("Terse CJK (文言)");
  expect(trayFor({ languageConfig: { enabled: true, defaultLanguage: "zh" } }).labels).toContain("Terse CJK (文言)");
});

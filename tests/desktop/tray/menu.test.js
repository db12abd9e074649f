import { expect, test, vi } from "vitest";
import { trayMenu } from "../../../src/main/desktop/tray/menu.ts";
import { statusOf } from "../../../src/main/desktop/tray/summary.ts";
import { describePlan } from "../../../src/main/plan/describe.ts";
import { DEFAULT_SETTINGS } from "../../../src/shared/settings/compression.ts";
import { applyPatch } from "../../../src/shared/settings/merge.ts";

const TODAY = { requests: 4, tokensSaved: 12_340, savedUsd: 1.5, estimatedRequests: 0, subscriptionRequests: 0 };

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

test.each([
  [{}, "Saved today: $1.50 · 12.3K tokens"],
  [{ savedUsd: -0.25, tokensSaved: -80 }, "Saved today: -$0.25 · -80 tokens"],
  [{ savedUsd: 0.001 }, "Saved today: under $0.01 · 12.3K tokens"],
  [{ savedUsd: null }, "Saved today: 12.3K tokens"],
  [{ estimatedRequests: 1 }, "Saved today: $1.50 (estimated) · 12.3K tokens"],
  [{ subscriptionRequests: 3 }, "Saved today: 12.3K tokens · $1.50 API-equivalent"],
  [{ requests: 0 }, "No requests today"],
])("status and today's net saving come first: %j", (today, line) => {
  expect(trayFor({}, { today }).labels.slice(0, 2)).toEqual(["Pith is on: Balanced", line]);
});

test("while watching only, the saving is what would have been", () => {
  const tray = trayFor({ watchOnly: true }, { today: { watchOnly: { tokensSaved: 900, savedUsd: 0.02 } } });
  expect([tray.icon, tray.labels[1]]).toEqual(["off", "Would have saved today: $0.02 · 900 tokens"]);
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

import {
  CORE,
  filler,
  instructions,
  playSession,
  playSessions,
  SPARE,
  skillList,
  TRACKER,
} from "../../support/advice.js";
import { readTree, writeTree } from "../../support/files.js";
import { expect, expectAccessible, test } from "./harness.js";

const FILE = ".claude/settings.json";
const SETTINGS = '{\n  // mine\n  "model": "opus"\n}\n';
const BUSY = {
  tools: [...CORE, ...SPARE, ...TRACKER],
  opening: instructions({ [`/projects/<b>${"shop".repeat(30)}</b>/CLAUDE.md`]: filler(3000) }),
  system: skillList({ deploy: filler(900), lint: filler(400) }),
};

const rowsOf = (page, name) => page.getByRole("list", { name, exact: true }).locator("> li");

test("with too little traffic, the page says so", async ({ page, pith, open }) => {
  await playSession(pith, BUSY);
  await open("/advice");
  await expect(page.getByText("Too little traffic to judge")).toBeVisible();
  await expect(page.getByText("Claude Code has had 1 session")).toBeVisible();
});

test("an item is previewed, applied in part, measured on Live, and undone", async ({ page, pith, open }) => {
  writeTree(pith.home, { [FILE]: SETTINGS });
  await playSessions(pith, BUSY);
  await open("/advice");
  await expect(rowsOf(page, "Advice")).toContainText([/tracker/, /<b>shop/, /2 unused tools/, /skills/]);

  await page.getByRole("button", { name: /^Apply: Switch off 2 unused/ }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.locator("ins")).toHaveText([/"Workflow"/, /"ScheduleWakeup"/]);
  await dialog.getByRole("switch", { name: "Switch off Workflow" }).click();
  await expect(dialog.locator("ins")).toHaveText(['+ permissions.deny += "ScheduleWakeup"']);
  await expectAccessible(page);
  expect(readTree(pith.home)[FILE]).toBe(SETTINGS);
  await dialog.getByRole("button", { name: "Apply" }).click();
  await expect(rowsOf(page, "Applied")).toContainText("No request has come");
  expect(readTree(pith.home)[FILE]).toMatch(/"deny": \[\s+"ScheduleWakeup"\s+\]/);

  await playSession(pith, { ...BUSY, tools: BUSY.tools.filter(({ name }) => name !== "ScheduleWakeup") });
  await open("/live");
  await expect(page.getByText(/Advice that you applied saved \$0\.00\d+/)).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Advice that you applied" }).click();
  await expect(rowsOf(page, "Applied")).toContainText(/It has saved \$0\.00\d+ in 2 requests/);
  await page.getByRole("button", { name: /^Undo/ }).click();
  await expect(rowsOf(page, "Applied")).toHaveCount(0);
  expect(readTree(pith.home)[FILE]).toBe(SETTINGS);
});

test("a file that cannot be changed is named, and Apply stays off", async ({ page, pith, open, allowConsoleError }) => {
  allowConsoleError(/409/);
  writeTree(pith.home, { [FILE]: "{ broken" });
  await playSessions(pith);
  await open("/advice");
  await page.getByRole("button", { name: /^Apply/ }).click();
  await expect(page.getByRole("dialog")).toContainText("settings.json does not parse");
  await expect(page.getByRole("dialog").getByRole("button", { name: "Apply" })).toBeDisabled();
});

for (const colorScheme of ["light", "dark"]) {
  test(`a full page is accessible and fits 800 px: ${colorScheme}`, async ({ page, pith, open }) => {
    await playSessions(pith, BUSY);
    await pith.client.call("applyAdvice", { params: { id: "claude-code:server:tracker" } });
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 800, height: 700 });
    await open("/advice");
    await page.getByText("The change", { exact: true }).click();
    await expectAccessible(page);
    expect(await page.locator("html").evaluate((html) => html.scrollWidth - html.clientWidth)).toBe(0);
  });
}

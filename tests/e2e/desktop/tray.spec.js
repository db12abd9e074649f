import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { sendTestLog } from "../../support/installed.js";
import { answeringWith, CLAUDE_LOGIN, claudeWindow, HOUR } from "../../support/quota.js";
import { test } from "./shell.js";

const modeInWindow = (page, name) =>
  page.getByRole("radiogroup", { name: "Mode", exact: true }).getByRole("radio", { name });

test("tray, window and API agree on the mode, whichever changed it", async ({ shell: { page, tray }, gateway }) => {
  await page.getByRole("link", { name: "Modes" }).first().click();
  await expect(modeInWindow(page, "Balanced")).toBeChecked();

  await tray.click("Lite");
  await expect(modeInWindow(page, "Lite")).toBeChecked();
  expect((await sendTestLog(gateway.url)).plan).toMatch(/^lite; source=default/);

  await tray.click("Off (keeps forwarding)");
  await expect.poll(tray.icon).toBe("tray-off.png");
  expect((await sendTestLog(gateway.url)).plan).toMatch(/^off;/);

  await modeInWindow(page, "Standard").click();
  await expect.poll(tray.ticked).toContain("Standard");
  expect(await tray.icon()).toBe("tray-on.png");

  const { combos } = await gateway.client.call("listCombos");
  await gateway.client.call("putSettings", { body: { activeComboId: combos[0].id, agentModes: { codex: "ultra" } } });
  await expect.poll(tray.labels).toContain(`Pith is on: Combo ${combos[0].name}`);
  expect((await sendTestLog(gateway.url)).plan).toMatch(/^stacked; source=active-profile/);

  await tray.click("RTK");
  await expect.poll(tray.ticked).toEqual(["RTK", "Combo: none > None"]);
  expect(await tray.labels()).toContain("Override: Agent codex uses Ultra");
  expect((await sendTestLog(gateway.url)).plan).toMatch(/^rtk; source=default/);
});

test("a proxied request appears in the open window with no reload, and in the tray's saving", async ({
  shell: { page, tray },
  gateway,
}) => {
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  await page.evaluate(() => Object.assign(window, { sameDocument: true }) && undefined);
  const rows = page.getByRole("list", { name: "Requests" }).getByRole("link");
  await sendTestLog(gateway.url, "claude-sonnet-4-5");
  await expect(rows).toContainText(["claude-sonnet-4-5"]);
  await sendTestLog(gateway.url, "claude-opus-4-5");
  await expect(rows).toContainText(["claude-opus-4-5", "claude-sonnet-4-5"]);
  expect(await page.evaluate(() => window.sameDocument)).toBe(true);
  await expect.poll(async () => (await tray.labels())[2]).toMatch(/^Saved today: .*\$0\.0\d.* · [\d.]+K tokens$/);
  expect((await tray.labels())[1]).toMatch(/^Spent today: .*\$0\.0\d/);
});

test("the tray's ticks change the gateway's settings", async ({ shell: { app, tray }, gateway }) => {
  const settings = () => gateway.client.call("getSettings");
  await tray.click("Output styles: none > Less code");
  await tray.click("Aggressive");
  await tray.click("Age cached history");
  await tray.click("Watch only");
  await expect.poll(settings).toMatchObject({
    defaultMode: "aggressive",
    outputStyles: [{ id: "less-code", level: "full" }],
    cacheAware: { ageCachedHistory: false },
    watchOnly: true,
  });
  await expect.poll(tray.labels).toContain("Pith is watching only: Aggressive");

  await tray.click("Copy gateway address");
  await expect.poll(() => app.evaluate(({ clipboard }) => clipboard.readText())).toBe(gateway.url);
});

test("a project's filter file raises one notification and a tray item that opens its prompt", async ({
  shell: { page, tray, notifications },
  gateway,
  root,
}) => {
  const project = join(root, "shop");
  mkdirSync(join(project, ".rtk"), { recursive: true });
  const filter = 'schema_version = 1\n[filters.quiet]\nmatch_command = "^pytest"\nstrip_lines_matching = ["PASSED"]\n';
  writeFileSync(join(project, ".rtk/filters.toml"), filter);
  await sendTestLog(gateway.url, undefined, project);

  await tray.click("Review the filters of shop…");
  await expect(page).toHaveURL(/#\/filters$/);
  await tray.click("Stacked");
  await expect.poll(tray.ticked).toContain("Stacked");
  expect(await notifications()).toEqual(["shop has its own filters"]);
});

test("a subscription's window leads the tray, and passing 80% is one notification", async ({
  shell: { page, tray, notifications },
  gateway,
  provider,
}) => {
  const title = "The Claude 5-hour window has passed 80%";
  const reset = Date.now() + HOUR;
  for (const percent of [81, 83]) {
    provider.respond = answeringWith(claudeWindow("5h", percent / 100, reset));
    const body = JSON.stringify({ model: "claude-sonnet-4-5", messages: [{ role: "user", content: "Hello" }] });
    await (await fetch(`${gateway.url}/v1/messages`, { method: "POST", headers: CLAUDE_LOGIN, body })).text();
    await expect.poll(async () => (await tray.labels())[0]).toMatch(`Claude 5-hour window: ${percent}% used · resets`);
  }
  await expect(page.getByRole("status").filter({ hasText: title })).toBeVisible();
  expect(await notifications()).toEqual([title]);
});

import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import electron from "electron";
import { assertCompresses, PROJECT } from "../../support/installed.js";
import { test } from "./shell.js";

const run = promisify(execFile);

test("closing the window stops nothing, and the tray or a second launch brings it back", async ({
  shell: { app, tray, isOnScreen },
  gateway,
  provider,
  env,
}) => {
  async function closeWindow() {
    await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
    await expect.poll(isOnScreen).toBe(false);
  }
  await closeWindow();
  await assertCompresses(gateway.url, provider);
  await expect.poll(tray.labels).toContainEqual(expect.stringMatching(/^Saved today: .* tokens/));
  await tray.click("Open dashboard");
  await expect.poll(isOnScreen).toBe(true);

  await closeWindow();
  await run(electron, [PROJECT, "--no-sandbox"], { env });
  await expect.poll(isOnScreen).toBe(true);
});

test("a gateway that stops is shown with its remedy, and joined again when it is back", async ({
  shell: { page, tray, notifications },
  gateway,
}) => {
  await gateway.stop();
  await expect.poll(tray.icon).toBe("tray-failed.png");
  expect((await tray.labels()).slice(0, 5)).toEqual([
    "Pith is not running",
    "",
    `The gateway at ${gateway.url} has stopped.`,
    "Run `pith serve` again, or start the gateway from this app.",
    "Start the gateway",
  ]);
  expect(await notifications()).toEqual(["Pith is not running"]);
  await expect(page.getByText(`The gateway at ${gateway.url} has stopped.`)).toBeVisible();

  await gateway.start();
  await expect.poll(tray.icon).toBe("tray-on.png");
  await expect(page.getByText("has stopped")).toBeHidden();
});

test("quitting leaves an attached gateway running", async ({ shell: { app, tray }, gateway, provider }) => {
  const exited = once(app.process(), "exit");
  await tray.click("Quit Pith").catch(() => {});
  expect(await exited).toEqual([0, null]);
  await assertCompresses(gateway.url, provider);
});

test("start at login is one setting in the tray and the window", async ({ shell: { page, tray }, env }) => {
  test.skip(process.platform !== "linux", "Elsewhere it would change the real account's login items.");
  const entry = join(env.HOME, ".config/autostart/pith.desktop");
  await tray.click("Start at login");
  await expect.poll(() => page.evaluate(() => window.pith.getState())).toMatchObject({ startAtLogin: true });
  expect(readFileSync(entry, "utf8")).toMatch(/^Exec=".*" "--hidden"$/m);

  await page.evaluate(() => window.pith.setStartAtLogin(false));
  await expect.poll(tray.ticked).not.toContain("Start at login");
  expect(existsSync(entry)).toBe(false);
});

test("a bad flag ends the launch with its name", async ({ env }) => {
  test.skip(process.platform !== "linux", "Elsewhere the message is a dialog.");
  const failure = await run(electron, [PROJECT, "--no-sandbox", "--port", "many"], { env }).catch((error) => error);
  expect(failure).toMatchObject({ code: 1, stderr: expect.stringContaining("--port must be a number up to 65535.") });
});

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { test } from "./shell.js";

const TITLE = "Pith could not do that";
const closeWindow = (app) => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());

test.skip(process.platform !== "linux", "They rest on Linux's autostart folder, and on a desktop with no tray.");

test("with no notifications, a message is in the tray and the window until it is dismissed in either", async ({
  shell: { app, page, tray, notifications, isOnScreen },
  env,
}) => {
  await app.evaluate(({ Notification }) => Object.assign(Notification, { isSupported: () => false }) && undefined);
  // A file in the folder's place makes Start at login fail.
  mkdirSync(join(env.HOME, ".config"), { recursive: true });
  writeFileSync(join(env.HOME, ".config/autostart"), "");
  await closeWindow(app);
  await expect.poll(isOnScreen).toBe(false);

  const banner = page.getByRole("status").filter({ hasText: TITLE });
  for (const dismiss of [
    () => banner.getByRole("button", { name: "Dismiss" }).click(),
    () => tray.click(`${TITLE} > Dismiss`),
  ]) {
    await tray.click("Start at login");
    await expect.poll(isOnScreen).toBe(true);
    await expect(banner).toContainText("autostart");
    await expect.poll(tray.icon).toBe("tray-news.png");
    expect(await tray.labels()).toContainEqual(expect.stringMatching(`^${TITLE} > .*autostart`));
    await dismiss();
    await expect(banner).toBeHidden();
    await expect.poll(tray.icon).toBe("tray-on.png");
    expect(await tray.labels()).not.toContain(TITLE);
  }
  expect(await notifications()).toEqual([]);
});

// Like Wayland, a bare X server never reports a window as minimized.
test("on Wayland with no tray, a closed window is minimized and never hidden", async ({
  shell: { app, isOnScreen },
}) => {
  const calls = await app.evaluate(async ({ BrowserWindow }) => {
    process.env.XDG_SESSION_TYPE = "wayland";
    const [window] = BrowserWindow.getAllWindows();
    const made = [];
    const minimized = new Promise((resolve) => {
      window.minimize = () => resolve(made.push("minimize"));
    });
    window.hide = () => made.push("hide");
    window.close();
    await minimized;
    await new Promise((resolve) => setTimeout(resolve, 1500));
    return made;
  });
  expect([calls, await isOnScreen()]).toEqual([["minimize"], true]);
});

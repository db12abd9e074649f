import { join } from "node:path";
import { _electron, expect } from "@playwright/test";
import { findGateway } from "../../../src/main/data-dir.ts";
import { freePort, PROJECT, startServe } from "../../support/installed.js";
import { test as base } from "../../support/scratch-test.js";

/** The menu's items by path, such as "Combo: none > None". */
const listMenu = () => {
  const list = (menu, above) =>
    menu.items.flatMap(({ label, checked, submenu }) => [
      { path: above + label, checked },
      ...(submenu ? list(submenu, `${above}${label} > `) : []),
    ]);
  return globalThis.seen.menu ? list(globalThis.seen.menu, "") : [];
};

function trayOf(app) {
  const items = () => app.evaluate(listMenu);
  const labels = async () => (await items()).map(({ path }) => path);
  return {
    labels,
    ticked: async () => (await items()).filter(({ checked }) => checked).map(({ path }) => path),
    icon: () => app.evaluate(() => globalThis.seen.icon),
    async click(path) {
      await expect.poll(labels).toContain(path);
      await app.evaluate((_, steps) => {
        const find = ({ submenu }, step) => submenu.items.find(({ label }) => label === step);
        steps.reduce(find, { submenu: globalThis.seen.menu }).click();
      }, path.split(" > "));
    },
  };
}

/** The real shell, attached to a `serve` of its own. */
export const test = base.extend({
  async gateway({ env }, use) {
    env.PITH_PORT = `${await freePort()}`;
    const start = () => startServe([process.execPath, join(PROJECT, "bin/pith.js"), "serve"], { env });
    let serve = await start();
    const { client, token } = await findGateway(env.PITH_DATA_DIR);
    await use({
      url: serve.url,
      client,
      token,
      stop: () => serve.stop(),
      async start() {
        serve = await start();
      },
    });
    await serve.stop();
  },
  async shell({ env, gateway: _ }, use) {
    const args = ["-r", join(import.meta.dirname, "watch-shell.cjs"), PROJECT];
    const app = await _electron.launch({ args, env });
    const page = await app.firstWindow();
    const tray = trayOf(app);
    await expect.poll(tray.labels).toContain("Pith is on: Balanced");
    await page.waitForURL("pith://app/**");
    await use({
      app,
      page,
      tray,
      notifications: () => app.evaluate(() => globalThis.seen.notifications.map(({ title }) => title)),
      isOnScreen: () => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isVisible()),
    });
    await app.close();
  },
});

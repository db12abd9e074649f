import { join } from "node:path";
import { expect } from "@playwright/test";
import { PROJECT } from "../../support/installed.js";
import { test } from "./shell.js";

test("the page gets named actions only: no Node, no token, no network, no other page", async ({
  shell: { app, page },
  gateway,
  provider,
}) => {
  const preferences = await app.evaluate(({ webContents }) =>
    webContents.getAllWebContents()[0].getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({ contextIsolation: true, sandbox: true, nodeIntegration: false });
  expect(await page.evaluate(() => [typeof require, typeof process])).toEqual(["undefined", "undefined"]);

  const guarded = await page.evaluate(() => window.pith.call("getGatewaySettings"));
  expect(guarded.ok).toBe(true);
  const held = await page.evaluate(async () => [await window.pith.getState(), location.href, { ...localStorage }]);
  expect(JSON.stringify([guarded, held])).not.toContain(gateway.token);

  const ranInline = await page.evaluate(() => {
    document.head.append(Object.assign(document.createElement("script"), { text: "window.ranInline = true" }));
    return window.ranInline === true;
  });
  expect(ranInline).toBe(false);

  const fetched = (url) => fetch(url, { mode: "no-cors" }).then(Boolean, () => false);
  expect(await page.evaluate(fetched, provider.url)).toBe(false);
  expect(await page.evaluate((url) => window.open(url), provider.url)).toBeNull();
  await app.evaluate(({ webContents }) => {
    const [contents] = webContents.getAllWebContents();
    contents.once("will-navigate", (event) => Object.assign(globalThis.seen, { refused: event.defaultPrevented }));
  });
  await page.evaluate((url) => setTimeout(() => location.assign(url)), provider.url);
  await expect.poll(() => app.evaluate(() => globalThis.seen.refused)).toBe(true);
  expect(provider.requests).toEqual([]);
});

test("IPC refuses bad arguments, and any sender but the dashboard", async ({ shell: { app, page } }) => {
  const call = (...args) => page.evaluate((given) => window.pith.call(...given), args);
  expect(await call("constructor")).toMatchObject({ ok: false, status: 404 });
  expect(await call("getStatus", { body: {} })).toMatchObject({ ok: false, message: "getStatus takes no body." });
  expect(await call("listRequests", { query: { limit: 0 } })).toMatchObject({ details: [{ field: "limit" }] });
  expect(await call("putSettings", { body: { defaultMode: "loud" } })).toMatchObject({ ok: false, status: 400 });
  await expect(page.evaluate(() => window.pith.retryGateway(70_000))).rejects.toThrow("Invalid request");
  await expect(page.evaluate(() => window.pith.setStartAtLogin("yes"))).rejects.toThrow("Invalid request");

  const answerToAnotherWindow = await app.evaluate(
    async ({ BrowserWindow }, preload) => {
      const other = new BrowserWindow({ show: false, webPreferences: { preload } });
      await other.loadURL("pith://app/");
      return other.webContents.executeJavaScript("window.pith.getState().catch((error) => error.message)");
    },
    join(PROJECT, "out/preload/index.cjs"),
  );
  expect(answerToAnotherWindow).toContain("Only the dashboard may call Pith.");
});

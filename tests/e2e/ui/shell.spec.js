import { recordWith } from "../../support/records.js";
import { expect, expectAccessible, test } from "./harness.js";
import { requestRows, storeRecords } from "./traffic.js";

test("the token leaves the address bar and survives a reload", async ({ page, pith }) => {
  await page.goto(pith.link);
  await page.getByRole("link", { name: "Settings" }).click();
  await page.reload();
  await expect(page.getByLabel("ChatGPT upstream")).toBeVisible();
  await page.goBack();
  expect(page.url()).not.toContain(pith.token);
});

test("without the token the figures show, and the rest says how to get the link", async ({
  page,
  pith,
  allowConsoleError,
}) => {
  allowConsoleError(/status of 401/);
  await storeRecords(pith, [recordWith()]);
  await page.goto(pith.url);
  await requestRows(page).click();
  await expect(page.getByRole("dialog")).toContainText("$0.01");
  await expect(page.getByRole("dialog")).toContainText("Open the link that “pith serve” printed");

  await Promise.all([page.waitForEvent("load"), page.goto(pith.link)]);
  await expect(page.getByRole("dialog")).toContainText("The text of this request is gone");
  expect(page.url()).not.toContain(pith.token);
});

test("a stopped gateway is reported with the remedy, and the page catches up when it is back", async ({
  page,
  pith,
  open,
  allowConsoleError,
}) => {
  allowConsoleError(/net::ERR_/);
  await storeRecords(pith, [recordWith()]);
  await open();
  await pith.stop();
  await expect(page.getByRole("alert")).toContainText("Start it again with pith serve");
  await expectAccessible(page);
  await storeRecords(pith, [recordWith({ model: "added-meanwhile" })]);
  await expect(requestRows(page).first()).toContainText("added-meanwhile");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a page that is first opened while the gateway is stopped works once it is back", async ({
  page,
  pith,
  open,
  allowConsoleError,
}) => {
  allowConsoleError(/net::ERR_/);
  await open();
  await pith.stop();
  await page.getByRole("link", { name: "Routing" }).click();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByRole("heading", { name: "Routing", exact: true })).toBeVisible();
  await pith.start();
  await expect(page.getByRole("button", { name: "Add provider" })).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the gateway's address is in view in the smallest window", async ({ page, open }) => {
  await page.setViewportSize({ width: 800, height: 560 });
  await open();
  await expect(page.locator(".gateway-status")).toBeInViewport({ ratio: 1 });
});

test("the content policy stops an inline script", async ({ page, open, allowConsoleError }) => {
  allowConsoleError(/Content Security Policy/);
  await open();
  await expect(page.addScriptTag({ content: "window.ran = true" })).rejects.toThrow();
  expect(await page.evaluate("window.ran")).toBeUndefined();
});

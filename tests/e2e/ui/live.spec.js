import { readFile } from "node:fs/promises";
import { OLDER, REFUSED, recordWith, UNPRICED } from "../../support/records.js";
import { expect, expectAccessible, test } from "./harness.js";
import { callWithOutput, requestRows, storeRecords } from "./traffic.js";

const DAY_MS = 86_400_000;
const period = (page, name) => page.locator("label", { has: page.getByRole("radio", { name }) });

test("the welcome screen turns live on the first request, with no reload", async ({ page, pith, open }) => {
  await open();
  await expect(page.getByText("Waiting for the first request")).toBeVisible();
  await pith.send("/v1/messages", callWithOutput());
  await expect(page.getByRole("heading", { name: "Live" })).toBeVisible();
  await expect(requestRows(page)).toHaveText([/claude-sonnet-4-5/]);
  await pith.send("/v1/messages", callWithOutput({ model: "claude-haiku-4-5" }));
  await expect(requestRows(page)).toHaveText([/claude-haiku-4-5/, /claude-sonnet-4-5/]);
  await expect(page.locator("dl", { hasText: "Requests" })).toHaveText("Requests2");
});

test("the sample is marked, calls no provider and stays out of the totals", async ({ page, pith, open }) => {
  await open();
  await page.getByRole("button", { name: "Play the sample" }).click();
  await expect(requestRows(page).first()).toContainText("sample");
  await expect(page.getByRole("button", { name: "Play the sample" })).toBeEnabled();
  await expect(page.getByText("Waiting for the first request")).toBeVisible();
  expect(pith.provider.requests).toEqual([]);
  await pith.send("/v1/messages", callWithOutput());
  await expect(page.locator("dl", { hasText: "Requests" })).toHaveText("Requests1");
});

test("each period shows its net saving, a loss and a tiny sum included", async ({ page, pith, open }) => {
  await storeRecords(pith, [
    recordWith({ timestamp: Date.now() - 20 * DAY_MS, savedUsd: 12 }),
    recordWith({ timestamp: Date.now() - 3 * DAY_MS, savedUsd: -0.50042 }),
    recordWith({ savedUsd: 0.00042 }),
  ]);
  await open();
  await expect(period(page, "Today")).toContainText("$0.00042");
  await expect(period(page, "7 days")).toContainText("−$0.50");
  await expect(period(page, "30 days")).toContainText("$11.50");
  await page.getByRole("radio", { name: "30 days" }).check();
  await page.getByRole("radio", { name: "Agent" }).check();
  await expect(page.getByRole("list", { name: "Breakdown" })).toHaveText("Claude Code$11.50 saved$0.15");
  await page.getByRole("radio", { name: "Token" }).check();
  await expect(page.getByRole("list", { name: "Breakdown" }).getByRole("listitem")).toHaveText([
    "Uncached input900$0.11",
    "Output150$0.030",
    "Cache reads900$0.015",
  ]);
});

test("the chart goes below zero only for a loss that can be seen", async ({ page, pith, open }) => {
  await storeRecords(pith, [
    recordWith({ timestamp: Date.now() - 3 * DAY_MS, spentUsd: 6, savedUsd: -2 }),
    recordWith({ spentUsd: 6, savedUsd: -0.001 }),
  ]);
  await open();
  await expect(page.locator(".chart")).toContainText("$6");
  await expect(page.locator(".chart")).not.toContainText("−$");
  await open("/live?range=7d");
  await expect(page.locator(".chart")).toContainText("−$");
});

test("the breakdown puts a checkpoint's cost above smaller savings", async ({ page, pith, open }) => {
  await storeRecords(pith, [recordWith({ savedUsd: -0.24, checkpoint: { reason: "it will pay", costUsd: 0.25 } })]);
  await open();
  await page.getByRole("radio", { name: "Saving" }).check();
  await expect(page.getByRole("list", { name: "Breakdown" }).getByRole("listitem")).toHaveText([
    /^Cost of checkpoints.*−\$0\.25$/,
    /^Command filters/,
    /^Briefer tool results/,
  ]);
});

test("under a subscription the money is called API-equivalent", async ({ page, pith, open }) => {
  await storeRecords(pith, [recordWith({ subscription: true })]);
  await open();
  await expect(period(page, "Today")).toHaveText("Today · API-equivalent$0.050 spent$0.010 saved · 16.7%");
});

test("a mix of key and subscription is explained, with figures in line and a tiny loss in its column", async ({
  page,
  pith,
  open,
}) => {
  await storeRecords(pith, [recordWith({ subscription: true }), recordWith({ savedUsd: -0.000016 })]);
  await open();
  await expect(page.getByText("1 request under a subscription")).toBeVisible();
  await expect(period(page, "This month")).not.toContainText("API-equivalent");
  const tops = await page
    .locator(".headline-figure")
    .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().top));
  expect(new Set(tops).size).toBe(1);
  expect(await page.getByText("−$0.000016").evaluate((cell) => cell.scrollWidth - cell.clientWidth)).toBe(0);
});

test("a compaction that missed the cache still shows its model", async ({ page, pith, open }) => {
  const cacheMiss = { cause: "system", tokens: 5000, usd: 0.01 };
  await storeRecords(pith, [recordWith({ kind: "compaction", cacheMiss })]);
  await open();
  await expect(page.locator("a.request-row")).toContainText(/cache miss.*compaction/);
  expect((await page.locator(".request-model .truncate").boundingBox()).width).toBeGreaterThan(80);
});

test("a model without a price shows tokens, never zero dollars", async ({ page, pith, open }) => {
  await storeRecords(pith, [recordWith(UNPRICED)]);
  await open();
  await expect(period(page, "Today")).toHaveText("Today · no known price650 tokens400 tokens saved");
  await expect(page.getByRole("main")).not.toContainText("$0");
});

test("watch-only traffic is labelled and shown apart from real savings", async ({ page, pith, open }) => {
  await storeRecords(pith, [recordWith({ savedUsd: 1 }), recordWith({ watchOnly: true, savedUsd: 2 })]);
  await pith.configure({ watchOnly: true });
  await open();
  await expect(period(page, "Today")).toContainText("$1.00");
  await expect(page.getByText("1 request would have saved $2.00")).toBeVisible();
  await expect(requestRows(page).first()).toContainText("watch only");
  await page.getByRole("button", { name: "Start saving" }).click();
  await expect.poll(async () => (await pith.settings()).watchOnly).toBe(false);
});

test("a period with only watched traffic leads with what would have been saved", async ({ page, pith, open }) => {
  await storeRecords(pith, [
    recordWith({ timestamp: Date.now() - 3 * DAY_MS, savedUsd: 1, spentUsd: 2 }),
    recordWith({ watchOnly: true, savedUsd: 2, spentUsd: 1 }),
  ]);
  await open();
  await expect(period(page, "Today")).toHaveText("Today $1.00 spent$2.00 could be saved");
  await expect(period(page, "7 days")).toHaveText("7 days $3.00 spent$1.00 saved · 25.0%");
});

test("a filter narrows the totals, the list and the export", async ({ page, pith, open }) => {
  await storeRecords(pith, [
    recordWith({ savedUsd: 1 }),
    recordWith({ savedUsd: 2, agent: "codex", project: "/projects/a&b", conversation: "second" }),
  ]);
  await open();
  await page.getByLabel("Filter by project").selectOption({ label: "a&b" });
  await expect(period(page, "Today")).toContainText("$2.00");
  await expect(requestRows(page)).toHaveText([/Codex/]);

  const exported = async (name) => {
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
    return readFile(await download.path(), "utf8");
  };
  expect((await exported("Export as CSV")).trim().split("\n")).toHaveLength(2);
  expect(await exported("Export as JSON")).toContain("/projects/a&b");

  await open("/live?conversation=first&agent=codex");
  await expect(page.getByText("No request matches")).toBeVisible();
});

test("the period narrows the list and the export, and outlasts a reload and a filter", async ({ page, pith, open }) => {
  await storeRecords(pith, [recordWith({ timestamp: Date.now() - 3 * DAY_MS }), recordWith()]);
  const exported = async () => {
    const button = page.getByRole("button", { name: "Export as JSON" });
    const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
    return JSON.parse(await readFile(await download.path(), "utf8"));
  };
  await open();
  await expect(requestRows(page)).toHaveCount(1);
  expect(await exported()).toHaveLength(1);
  await period(page, "7 days").click();
  await page.getByLabel("Filter by agent").selectOption("claude-code");
  await page.reload();
  await expect(page.getByRole("radio", { name: "7 days" })).toBeChecked();
  await expect(requestRows(page)).toHaveCount(2);
  expect(await exported()).toHaveLength(2);
});

test("a choice holds at once, so that the next one does not undo it", async ({ page, pith, open }) => {
  await storeRecords(pith, [recordWith()]);
  await open();
  const agent = await page.getByLabel("Filter by agent").elementHandle();
  await page.getByRole("radio", { name: "7 days" }).evaluate(async (radio, select) => {
    radio.click();
    await Promise.resolve();
    select.value = "claude-code";
    select.dispatchEvent(new Event("change", { bubbles: true }));
  }, agent);
  await expect(page).toHaveURL(/agent=claude-code&range=7d$/);
});

test("a refused request shows no saving, and is not blamed on a price", async ({ page, pith, open }) => {
  await storeRecords(pith, [recordWith(REFUSED)]);
  await open();
  await expect(period(page, "Today")).toHaveText("Today $0.00 spent$0.00 saved");
  await expect(requestRows(page)).not.toContainText("%");
  await requestRows(page).click();
  await expect(page.getByRole("dialog")).toContainText("not billed: it was refused");
  await expect(page.locator("body")).not.toContainText("no known price");
});

test("a total that lacks older requests' spend says so", async ({ page, pith, open }) => {
  await storeRecords(pith, [recordWith(OLDER), recordWith()]);
  await open();
  await expect(period(page, "Today")).toHaveText("Today ≥ $0.050 spent$0.020 saved · 16.7%");
  await expect(page.getByText("1 request from before Pith recorded spend")).toBeVisible();
});

test("in a small window the sample comes into view, with a simulated bill and shares that add up", async ({
  page,
  open,
}) => {
  await page.setViewportSize({ width: 800, height: 700 });
  await open();
  await page.getByRole("button", { name: "Play the sample" }).click();
  await expect(page.getByRole("heading", { name: "The sample conversation" })).toBeInViewport();
  await expect(page.getByRole("button", { name: "Play the sample" })).toBeEnabled();
  await expect(requestRows(page).first()).toBeInViewport();
  await requestRows(page).first().click();
  const sheet = page.getByRole("dialog");
  await expect(sheet.getByRole("heading", { name: "Simulated bill" })).toBeVisible();
  const percents = async (within) => (await within.locator("dd").allInnerTexts()).map(Number.parseFloat);
  const shares = await percents(sheet.locator(".facts > div", { hasText: "Saved by" }));
  const [total] = await percents(sheet.locator("dl.stat", { hasText: "Shorter by" }));
  expect(shares.length).toBeGreaterThan(1);
  expect(Math.abs(shares.reduce((sum, share) => sum + share) - total)).toBeLessThan(0.2);
});

test("a long list draws few rows, loads older ones and holds still while it is read", async ({ page, pith, open }) => {
  await storeRecords(
    pith,
    Array.from({ length: 500 }, (_, index) => recordWith(index ? {} : { model: "oldest" })),
  );
  await open();
  const rows = requestRows(page);
  await expect(async () => {
    await page.locator(".request-scroller").evaluate((list) => list.scrollTo(0, list.scrollHeight));
    await expect(rows.last()).toContainText("oldest", { timeout: 200 });
  }).toPass();
  expect(await rows.count()).toBeLessThan(40);
  expect(await page.locator("html").evaluate((html) => html.scrollHeight - html.clientHeight)).toBe(0);

  const oldest = await rows.last().boundingBox();
  await pith.send("/v1/messages", callWithOutput());
  await expect(page.locator("dl", { hasText: "Requests" })).toHaveText("Requests501");
  expect(await rows.last().boundingBox()).toEqual(oldest);
});

test("the keyboard alone opens a request and returns to its row", async ({ page, pith, open }) => {
  await storeRecords(pith, [recordWith({ model: "older" }), recordWith({ model: "newer" })]);
  await open();
  await page.getByRole("button", { name: "Export as JSON" }).focus();
  for (const key of ["Tab", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByRole("dialog", { name: "Request to older" })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(requestRows(page).last()).toBeFocused();
});

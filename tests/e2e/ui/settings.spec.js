import { recordWith } from "../../support/records.js";
import { expect, expectAccessible, test } from "./harness.js";
import { storeRecords } from "./traffic.js";

const savedBy = (pith) => async () => (await pith.client.call("getGatewaySettings")).settings;

test("a bad upstream is refused with its cause, and what was typed stays", async ({
  page,
  pith,
  open,
  allowConsoleError,
}) => {
  allowConsoleError(/status of 400/);
  await open("/settings");
  await expect(page.getByLabel("Anthropic upstream")).toBeDisabled();
  const field = page.getByLabel("ChatGPT upstream");
  await field.fill("not a url");
  await field.press("Enter");
  await expect(page.getByText("must be an http or https URL")).toBeVisible();
  await expect(field).toHaveValue("not a url");
  await field.fill(`${pith.provider.url}/codex/`);
  await field.press("Enter");
  await expect(field).toHaveValue(`${pith.provider.url}/codex`);
  expect((await savedBy(pith)()).chatgptUrl).toBe(`${pith.provider.url}/codex`);
});

test("a price is added, edited and removed", async ({ page, pith, open }) => {
  const prices = async () => (await savedBy(pith)()).prices;
  await open("/settings");
  await page.getByRole("button", { name: "Add a price" }).click();
  await page.getByLabel("Model").fill("house-model");
  await page.getByLabel("Input").fill("1.25");
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect.poll(prices).toEqual([{ model: "house-model", input: 1.25 }]);

  await page.getByRole("button", { name: "Edit house-model" }).click();
  await page.getByLabel("Cache read").fill("0");
  await page.keyboard.press("Enter");
  await expect.poll(prices).toEqual([{ model: "house-model", input: 1.25, cacheRead: 0 }]);

  await page.getByRole("button", { name: "Add a price" }).click();
  await page.getByRole("textbox", { name: "Model" }).fill("House-Model");
  await page.getByLabel("Input").fill("9");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toHaveText(/house-model already has a price/);
  await page.keyboard.press("Escape");
  expect(await prices()).toEqual([{ model: "house-model", input: 1.25, cacheRead: 0 }]);

  await page.getByRole("button", { name: "Remove house-model" }).click();
  await expect.poll(prices).toEqual([]);
});

test("keeping more is saved at once, and keeping less asks first", async ({ page, pith, open }) => {
  await storeRecords(pith, [recordWith({ timestamp: Date.now() - 20 * 86_400_000 }), recordWith()]);
  const kept = async () => (await pith.client.call("listRequests")).requests;
  const answer = (name) => page.getByRole("dialog").getByRole("button", { name }).click();
  await open("/settings");
  const history = page.getByRole("switch", { name: "Keep a history" });
  await expect(history).not.toBeChecked();
  await history.click();
  await expect.poll(savedBy(pith)).toMatchObject({ retention: { historyDays: 7 } });
  await history.click();
  await expect(page.getByRole("dialog")).toContainText("All stored text will be deleted for good.");
  await answer("Cancel");

  const days = page.getByLabel("Days to keep request records");
  await days.fill("14");
  await days.press("Tab");
  await expect(page.getByRole("dialog")).toContainText("Records older than 14 days");
  await answer("Cancel");
  await expect(days).toHaveValue("90");
  expect(await kept()).toHaveLength(2);

  await days.fill("14");
  await days.press("Enter");
  await answer("Delete");
  await expect.poll(savedBy(pith)).toMatchObject({ retention: { requestDays: 14, historyDays: 7 } });
  await expect.poll(kept).toHaveLength(1);
});

for (const [route, name, path, saved, setting] of [
  ["/settings", "Limit what API keys spend", "**/api/settings/gateway", savedBy, { dailyLimit: { usd: null } }],
  ["/modes", "Watch only", "**/api/settings/compression", (pith) => pith.settings, { watchOnly: false }],
]) {
  test(`"${name}" holds at once, and the later of two choices wins`, async ({ page, pith, open }) => {
    await open(route);
    const slow = Promise.withResolvers();
    const answered = [];
    let sent = 0;
    await page.route(path, async (call) => {
      if (call.request().method() !== "PUT") return call.continue();
      const number = ++sent;
      if (number === 1) await slow.promise;
      await call.fulfill({ response: await call.fetch() });
      answered.push(number);
    });
    await page.getByRole("switch", { name }).check();
    await page.getByRole("switch", { name }).uncheck();
    slow.resolve();
    await expect.poll(() => answered).toEqual([1, 2]);
    expect(await saved(pith)()).toMatchObject(setting);
  });
}

test("a failure behind a dialog is shown once, above the dialog and after it", async ({
  page,
  open,
  allowConsoleError,
}) => {
  allowConsoleError(/status of 400/);
  await open("/settings");
  await page.getByLabel("ChatGPT upstream").fill("not a url");
  // Leaving the field saves it, and the refusal comes when the dialog is open.
  await page.getByRole("button", { name: "Erase everything" }).press("Enter");
  const refusal = "must be an http or https URL";
  await expect(page.getByRole("dialog").getByText(refusal)).toBeVisible();
  expect(await page.getByText(refusal).count()).toBe(1);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(page.getByText(refusal)).toBeVisible();
});

test("erasing asks first, then empties the dashboard", async ({ page, pith, open }) => {
  await storeRecords(pith, [recordWith()]);
  await open("/settings");
  await page.getByRole("button", { name: "Erase everything" }).click();
  await page.getByRole("button", { name: "Cancel" }).click();
  expect((await pith.client.call("listRequests")).requests).toHaveLength(1);

  await page.getByRole("button", { name: "Erase everything" }).click();
  await page.getByRole("button", { name: "Erase", exact: true }).click();
  await expect(page.getByText("Everything was erased.")).toBeVisible();
  await open("/live");
  await expect(page.getByText("Waiting for the first request")).toBeVisible();
});

import { join } from "node:path";
import { longConversation } from "../../support/long-conversation.js";
import { recordWith } from "../../support/records.js";
import { writeTinyModel } from "../../support/tiny-model.js";
import { expect, expectAccessible, test } from "./harness.js";
import { storeRecords } from "./traffic.js";

async function enter(page, name, value) {
  await page.getByLabel(name, { exact: true }).fill(value);
  await page.keyboard.press("Enter");
}

test("a conversation appears as it happens, with its checkpoint marked", async ({ page, open, pith }) => {
  await pith.configure({ defaultMode: "aggressive" });
  await open("/conversations");
  await expect(page.getByText("No conversations yet")).toBeVisible();
  for (const turns of [30, 31]) {
    await pith.send("/v1/chat/completions", { model: "gpt-5", messages: longConversation(turns) });
  }
  await expect(page.getByRole("list", { name: "Sessions" })).toContainText("2 calls");
  await expect(page.locator(".recharts-area-curve")).toHaveCount(2);
  await expect(page.locator(".recharts-reference-dot")).toHaveCount(1);
  await expect(page.getByRole("table", { name: "Checkpoints" })).toContainText("Free");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Turn 31" }).click();
  await expect(page.getByRole("dialog")).toBeVisible();
});

test("each checkpoint shows its cost, and whether it has been paid for", async ({ page, open, pith }) => {
  // 100,000 tokens read from this model's cache cost 3 cents.
  const call = (turn, saved, costUsd) =>
    recordWith({
      timestamp: Date.now() - 60_000 + turn,
      turn,
      originalTokens: 400_000,
      compressedTokens: 400_000 - saved,
      outputs: [],
      cacheReadPrice: 0.3e-6,
      checkpoint: costUsd ? { reason: "the prompt was over the context budget", costUsd } : null,
    });
  const calls = [call(0, 0), call(1, 100_000, 0.05), call(2, 100_000), call(3, 200_000, 0.14)];
  await storeRecords(pith, [...calls, recordWith({ conversation: "later", project: "/projects/blog" })]);
  await open("/conversations");
  await expect(page.getByText("No checkpoint so far")).toBeVisible();
  await page.getByRole("link", { name: /^shop/ }).click();
  const rows = page.getByRole("table", { name: "Checkpoints" }).locator("tbody tr");
  await expect(rows).toHaveText([/Turn 2.*\$0\.050\$0\.090Paid in 2 calls/, /Turn 4.*\$0\.14\$0\.0304 calls to go/]);
});

test("the tiers and the budget are saved, and tiers out of order are not", async ({ page, open, pith }) => {
  await open("/conversations");
  await enter(page, "Long life", "30");
  await enter(page, "Short life", "9");
  await expect(page.getByLabel("Short life")).toHaveAttribute("aria-invalid", "true");
  await expect(page.getByText("Short life: must be at most 8.")).toBeVisible();
  await page.getByRole("switch", { name: "Age cached history" }).click();
  await page.getByRole("radio", { name: "Over any mode" }).check();
  await page.getByRole("radio", { name: "Percentage" }).check();
  await enter(page, "Largest prompt", "60");
  await page.getByRole("radio", { name: "Fixed size" }).check();
  await expect.poll(pith.settings).toMatchObject({
    aggressive: { thresholds: { verbatim: 3, light: 8, moderate: 30 } },
    cacheAware: { ageCachedHistory: false },
    contextBudget: { mode: "floor", policy: "absolute", absoluteBudget: 100_000, pct: 0.6 },
  });
});

test("the lifetimes are those of each mode, with the one in use named", async ({ page, open, pith }) => {
  await open("/conversations");
  const table = page.getByRole("table", { name: "Lifetimes" });
  const read = table.getByRole("row", { name: "since it was read" }).getByRole("cell");
  await expect(table.getByRole("columnheader")).toContainText(["Turns", "Balanced (in use)", "Aggressive", "Ultra"]);
  await expect(read).toHaveText([/file/, "20", "8", "3"]);
  await enter(page, "Medium life", "12");
  await expect(read).toHaveText([/file/, "20", "12", "3"]);
  await pith.configure({ defaultMode: "rtk" });
  await expect(page.getByText("RTK does not age history.")).toBeVisible();
  await expect(table).not.toContainText("in use");
});

test("a budget that did not hold shows beside its dial and in the list", async ({ page, open, pith }) => {
  const ask = (model) =>
    pith.send("/v1/messages", { model, messages: [{ role: "user", content: `Hello, ${model}.` }] });
  await pith.configure({ contextBudget: { mode: "floor" } });
  await ask("house-model");
  await open("/conversations");
  await expect(page.getByText("no context window is known for house-model")).toBeVisible();
  await pith.configure({ contextBudget: { policy: "absolute", absoluteBudget: 1 } });
  await ask("claude-sonnet-4-5");
  await expect(page.getByText("The budget did not hold for 2 of the last 2 requests.")).toBeVisible();
  await expect(page.getByText("over the target of 1.")).toBeVisible();
  await open("/live");
  await expect(page.getByText("budget not met")).toHaveCount(2);
});

test("a model is chosen and tested", async ({ page, open, pith, allowConsoleError }) => {
  allowConsoleError(/422/);
  await open("/conversations");
  await page.getByRole("radio", { name: "Local model" }).check();
  await expect(page.getByText("has not been run with published weights")).toBeVisible();
  const button = page.getByRole("button", { name: "Test model" });
  await expect(button).toBeDisabled();

  const folder = join(pith.home, "model");
  await page.getByLabel("Model folder").fill(folder);
  await page.keyboard.press("Enter");
  await button.click();
  await expect(page.getByRole("alert")).toContainText(`${folder} does not exist`);
  writeTinyModel(folder);
  await button.click();
  await expect(page.getByText("The model runs.")).toBeVisible({ timeout: 60_000 });
  await expectAccessible(page);
  expect(await pith.settings()).toMatchObject({ ultraEngine: "slm", ultra: { modelPath: folder } });

  await page.getByRole("radio", { name: "Heuristic" }).check();
  await expect.poll(pith.settings).toMatchObject({ ultraEngine: "heuristic", ultra: { modelPath: null } });
});

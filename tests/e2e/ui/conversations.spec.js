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

test("a session nests its parts, and shows its context, its cache and its misses", async ({ page, open, pith }) => {
  const context = { head: 200, files: 300, output: 50, calls: 0, thinking: 0, messages: 50 };
  const call = (second, fields) =>
    recordWith({ timestamp: Date.now() - 60_000 + 1000 * second, turn: second, session: "s", context, ...fields });
  await storeRecords(pith, [
    call(0),
    ...[1, 2, 3, 4].map((second) => call(second, { kind: "side", conversation: `side${second}`, spentUsd: 0.25 })),
    call(5, { kind: "subagent", conversation: "errand", spentUsd: 2 }),
    call(6, { cacheMiss: { cause: "pause", pauseMs: 42 * 60_000, tokens: 50_000, usd: 0.17 } }),
    call(7, { misses: ["reread"], cache: { until: Date.now() + 30 * 60_000, promised: true } }),
    ...Array.from({ length: 55 }, (_, at) => call(8, { session: `s${at}`, conversation: `c${at}`, project: "/blog" })),
  ]);
  await open("/conversations");
  const sessions = page.getByRole("list", { name: "Sessions" }).getByRole("link");
  await page.getByRole("button", { name: "Next" }).click();
  await expect(sessions).toHaveCount(26);
  await page.getByRole("radio", { name: "Costliest" }).check();
  await expect(sessions.first()).toContainText("shop$3.15");

  const parts = page.getByRole("table", { name: "Parts of the session" }).locator("tbody tr");
  await expect(parts).toHaveText([/^Conversation.*3\$0\.15/, /^Subagent.*1\$2\.00/]);
  await expect(page.locator(".stat", { hasText: "Cache" })).toHaveText(/2[89] minleft/);
  await expect(page.locator(".context-chart figcaption")).toContainText("System and toolsFile readsCommand");
  await expect(page.getByRole("table", { name: "Cache misses" })).toContainText("A pause of 42 min50.0K$0.17");
  await expect(page.getByRole("table", { name: "Cut too much" })).toContainText("read an aged file again");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Show 4 side calls, $1.00 in all" }).click();
  await expect(parts).toHaveCount(6);
  await page.getByRole("link", { name: "Subagent" }).click();
  await expect(page.getByRole("table", { name: "Cache misses" })).toHaveCount(0);

  await open("/live?range=7d");
  await page.getByRole("radio", { name: "Misses" }).check();
  await expect(page.getByRole("list", { name: "Breakdown" })).toContainText("A pause1 request$0.17");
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

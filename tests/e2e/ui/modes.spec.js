import { expect, test } from "./harness.js";
import { callWithOutput, colouredLog } from "./traffic.js";

const mode = (page, name) => page.getByRole("radiogroup", { name: "Mode", exact: true }).getByRole("radio", { name });

test("the page and the API agree, whichever one changes the mode", async ({ page, pith, open }) => {
  await open("/modes");
  await mode(page, "Lite").check();
  await expect.poll(async () => (await pith.settings()).defaultMode).toBe("lite");
  await pith.configure({ defaultMode: "stacked" });
  await expect(mode(page, "Stacked")).toBeChecked();
  await expect(page.getByText("On · Stacked")).toBeVisible();
});

test("picking a mode clears saved engines, and an override that remains is named", async ({ page, pith, open }) => {
  await pith.configure({ engines: { caveman: { enabled: true } }, agentModes: { codex: "off" } });
  await open("/modes");
  await expect(page.getByText("Saved engines (caveman)")).toBeVisible();
  await mode(page, "RTK").check();
  await expect.poll(async () => (await pith.settings()).enginesExplicit).toBe(false);
  await expect(page.getByText("The agent codex uses Off")).toBeVisible();
  await page.getByRole("button", { name: "Remove the override of codex" }).click();
  await expect.poll(async () => (await pith.settings()).agentModes).toEqual({});
});

test("only the modes that age offer to spare cached conversations", async ({ page, pith, open }) => {
  await open("/modes");
  const offer = page.getByRole("switch", { name: "Age cached history" });
  await offer.uncheck();
  await expect.poll(async () => (await pith.settings()).cacheAware.ageCachedHistory).toBe(false);
  await mode(page, "RTK").check();
  await expect(offer).toHaveCount(0);
});

test("the switches, the intensity and the auto-trigger are saved", async ({ page, pith, open }) => {
  await open("/modes");
  await page.getByRole("switch", { name: "Auto-trigger" }).check();
  await page.getByLabel("Auto-trigger mode").selectOption("aggressive");
  await page.getByLabel("Auto-trigger size").fill("50000");
  await page.getByRole("radiogroup", { name: "RTK intensity" }).getByRole("radio", { name: "Standard" }).check();
  await page.getByRole("switch", { name: "Watch only" }).check();
  await page.getByRole("switch", { name: "Compression" }).uncheck();
  await expect.poll(pith.settings).toMatchObject({
    enabled: false,
    watchOnly: true,
    autoTriggerMode: "aggressive",
    autoTriggerTokens: 50_000,
    rtkConfig: { intensity: "standard" },
  });
});

test("paths are added to and removed from the never-shorten list", async ({ page, pith, open }) => {
  await pith.configure({ neverShorten: { paths: ["old.sql"] } });
  await open("/modes");
  await page.getByLabel("A path never to shorten").fill("**/*.csv");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Remove old.sql" }).click();
  await expect.poll(async () => (await pith.settings()).neverShorten.paths).toEqual(["**/*.csv"]);
});

test("the playground compresses text or a request body as it is typed, in any mode", async ({ page, open }) => {
  await open("/modes");
  const text = page.getByLabel("Text to try");
  const before = page.locator(".diff pre").first();
  await expect(page.locator(".diff")).toContainText("passing tests left out");
  await text.fill(colouredLog("typed"));
  await expect(before).toContainText("␛[32mtyped module_0.o");

  await page.getByRole("radio", { name: "Request body" }).check();
  await text.fill("{ broken");
  await expect(page.getByRole("alert")).toHaveText("This is not JSON: a word lacks its double quotes on line 1.");
  await expect(text).toHaveAttribute("aria-invalid", "true");
  await text.fill(JSON.stringify(callWithOutput({ output: colouredLog("pasted") })));
  await expect(before).toContainText("pasted module_0.o");

  await page.getByLabel("Mode to try").selectOption("off");
  await expect(page.getByText("Nothing here would be shortened")).toBeVisible();
});

test("the playground's percentage is that of its token counts", async ({ page, open }) => {
  await open("/modes");
  const figure = (label) => page.locator("dl", { hasText: label }).getByRole("definition").innerText();
  const [before, after] = await Promise.all(["Tokens before", "Tokens after"].map(figure));
  const share = 100 - (100 * after.replace(",", "")) / before.replace(",", "");
  expect(share.toFixed(1)).not.toMatch(/0$/);
  expect(await figure("Saved")).toBe(`${share.toFixed(1)}%`);
});

test("the steps and the RTK intensity on show are those that run", async ({ page, pith, open }) => {
  await pith.configure({ activeComboId: "gone" });
  await open("/modes");
  await expect(page.getByText("runs in place of a mode")).toHaveCount(0);
  await page.getByText("What Balanced runs").click();
  for (const { does } of (await pith.client.call("getPlan", { query: {} })).steps) {
    await expect(page.locator(".what-runs")).toContainText(does);
  }
  const intensity = page.getByRole("radiogroup", { name: "RTK intensity" }).getByRole("radio", { checked: true });
  await expect(intensity).toHaveAccessibleName("Minimal");
  await mode(page, "Aggressive").check();
  await expect(intensity).toHaveAccessibleName("Standard");
  await expect(intensity).toBeDisabled();
  await expect(page.getByText("Aggressive runs RTK at Standard, as set in the combo Standard Savings.")).toBeVisible();
});

test("auto-trigger keeps its size while off, and says when the budget replaces it", async ({ page, pith, open }) => {
  await pith.configure({ autoTriggerTokens: 50_000 });
  await open("/modes");
  await page.getByRole("switch", { name: "Auto-trigger" }).uncheck();
  await expect.poll(pith.settings).toMatchObject({ autoTriggerTokens: 0 });
  await page.reload();
  await page.getByRole("switch", { name: "Auto-trigger" }).check();
  await expect(page.getByLabel("Auto-trigger size")).toHaveValue("50000");
  await expect(page.getByText("not in effect")).toHaveCount(0);
  await pith.configure({ contextBudget: { mode: "floor" } });
  await expect(page.getByText("not in effect")).toBeVisible();
  await expect(page.getByText("The context budget takes its place.")).toBeVisible();
});

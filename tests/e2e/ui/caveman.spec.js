import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./harness.js";

const GERMAN = "Hallo! Repariere bitte den Test, weil er nicht läuft und ich ihn brauche. Vielen Dank!";
const cavemanConfig = async (pith) => (await pith.settings()).cavemanConfig;
const nothingShortened = (page) => page.getByText("Nothing here would be shortened");

test("a rule's switch is saved, and the preview follows it", async ({ page, open, pith }) => {
  await open("/caveman");
  await page.getByLabel("Text to try").fill("Add an index to the table in order to make the search faster.");
  await expect(page.getByText("make the search faster", { exact: false }).last()).toBeVisible();
  await expect(nothingShortened(page)).toBeHidden();
  await page.getByLabel("Search the rules").fill("purpose_phrases");
  await expect(page.getByRole("switch")).toHaveCount(1);
  await page.getByRole("switch", { name: "purpose_phrases" }).click();
  await expect(nothingShortened(page)).toBeVisible();
  await expect.poll(() => cavemanConfig(pith)).toMatchObject({ skipRules: ["purpose_phrases"] });
});

test("a language is detected until one is chosen", async ({ page, open, pith }) => {
  await open("/caveman");
  await page.getByLabel("Text to try").fill(GERMAN);
  await expect(page.getByText("Repariere", { exact: false }).last()).toBeVisible();
  await expect(nothingShortened(page)).toBeHidden();
  await page.getByLabel("Language", { exact: true }).selectOption("en");
  await expect(nothingShortened(page)).toBeVisible();
  await page.getByLabel("Language", { exact: true }).selectOption("de");
  await expect(nothingShortened(page)).toBeHidden();
  await expect
    .poll(async () => (await pith.settings()).languageConfig)
    .toEqual({ enabled: true, autoDetect: false, defaultLanguage: "de", enabledPacks: ["en", "de"] });
});

test("intensity, roles and patterns are saved, and a bad pattern is refused with its cause", async ({
  page,
  open,
  pith,
  allowConsoleError,
}) => {
  allowConsoleError(/400/);
  await open("/caveman");
  await page.getByRole("radio", { name: "ultra" }).check();
  await page.getByRole("checkbox", { name: "assistant" }).check();
  const pattern = page.getByLabel("Add a pattern");
  await pattern.fill("(unclosed");
  await pattern.press("Enter");
  await expect(page.getByText(/^Add a pattern: must be an RE2 pattern.*missing closing/)).toBeVisible();
  await expect(pattern).toHaveValue("(unclosed");
  await pattern.fill("TICKET-\\d+");
  await pattern.press("Enter");
  await expect
    .poll(() => cavemanConfig(pith))
    .toMatchObject({ intensity: "ultra", compressRoles: ["user", "assistant"], preservePatterns: ["TICKET-\\d+"] });
});

test("a reload shows a user's rules, and a broken pack with its file and cause", async ({ page, open, pith }) => {
  await open("/caveman");
  await page.getByLabel("Text to try").fill("Add an index to the orders table, posthaste, and then run the tests.");
  await expect(nothingShortened(page)).toBeVisible();
  const folder = join(pith.dataDir, "rules", "en");
  mkdirSync(folder, { recursive: true });
  const pack = (pattern) =>
    JSON.stringify({ language: "en", category: "team", rules: [{ name: "<b>mine</b>", pattern, replacement: "" }] });
  writeFileSync(join(folder, "team.json"), pack("posthaste, "));
  writeFileSync(join(folder, "broken.json"), pack("("));
  await page.getByRole("button", { name: "Reload" }).click();
  await expect(page.getByRole("row", { name: "<b>mine</b>" })).toContainText("yours");
  await expect(page.locator(".diff")).toContainText("table, and then");
  await expect(page.getByText(/broken\.json.*rules\[0\]\.pattern/)).toBeVisible();
});

test("the page says whether the mode runs Caveman, and at which intensity", async ({ page, open, pith }) => {
  await open("/caveman");
  await expect(page.getByText("Balanced does not run Caveman.")).toBeVisible();
  await pith.configure({ defaultMode: "stacked" });
  await expect(page.getByText("does not run Caveman")).toHaveCount(0);
  await expect(page.getByRole("radio", { checked: true, disabled: true })).toHaveAccessibleName("Full");
});

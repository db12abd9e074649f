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
  await expect(page.getByRole("alert")).toContainText("This is not JSON");
  await text.fill(JSON.stringify(callWithOutput({ output: colouredLog("pasted") })));
  await expect(before).toContainText("pasted module_0.o");

  await page.getByLabel("Mode to try").selectOption("off");
  await expect(page.getByText("Nothing here would be shortened")).toBeVisible();
});

import { appendFileSync } from "node:fs";
import { writeTree } from "../../support/files.js";
import {
  FINDING,
  forwarded,
  HIDES_FINDINGS,
  makeProject,
  SCAN_JSON,
  SCAN_OUTPUT,
  SCAN_TOML,
  tomlWith,
} from "../../support/user-filters.js";
import { expect, expectAccessible, test } from "./harness.js";

const show = (page, view) => page.getByRole("radio", { name: view }).check();
const button = (page, name) => page.getByRole("button", { name, exact: true });

test("the catalogue is searched, shows what a filter saved, and switches it off", async ({ page, pith, open }) => {
  writeTree(pith.dataDir, { "rtk/filters.toml": SCAN_TOML });
  await forwarded(pith, pith.home);
  await open("/filters");
  await page.getByLabel("Search filters").fill("scanner's PROGRESS");
  const rows = page.getByRole("table", { name: "Filters" }).locator("tbody tr");
  await expect(rows.getByRole("cell")).toHaveText(["", /^scan/, "Yours", "1", /^\d+$/]);
  await rows.getByRole("switch").click();
  await expect(rows.getByRole("switch")).not.toBeChecked();
  await expect.poll(() => forwarded(pith, pith.home)).toBe(SCAN_OUTPUT);
});

test("a project's file is reviewed, trusted, revoked, ignored and asked about again", async ({ page, pith, open }) => {
  const { folder, path } = makeProject(pith.home, `# <img src=x>\n${HIDES_FINDINGS}`);
  await open("/filters");
  await forwarded(pith, folder);
  await expect(page.getByRole("heading", { name: "shop brings its own filters" })).toBeVisible();
  await expect(page.getByText("# <img src=x>")).toBeVisible();
  await expect(page.getByText(FINDING)).toBeVisible();
  await expectAccessible(page);

  await button(page, "Trust").click();
  await show(page, "Projects");
  await expect(page.getByRole("cell", { name: "Trusted" })).toBeVisible();
  expect(await forwarded(pith, folder)).not.toContain(FINDING);

  await button(page, "Revoke").click();
  await button(page, "Ignore").click();
  await expect(page.getByRole("cell", { name: "Ignored" })).toBeVisible();
  appendFileSync(path, "\n");
  expect(await forwarded(pith, folder)).toContain(FINDING);
  await expect(page.getByRole("heading", { name: "The filters of shop have changed" })).toBeVisible();

  await button(page, "Trust").click();
  await expect(page.getByRole("cell", { name: "Trusted" })).toBeVisible();
  appendFileSync(path, "oops");
  expect(await forwarded(pith, folder)).toContain(FINDING);
  await expect(page.getByRole("cell", { name: "No filter can run" })).toBeVisible();
  await expect(page.getByRole("alert")).toContainText(path);
});

test("a filter with a built-in one's id has a switch of its own", async ({ page, pith, open }) => {
  writeTree(pith.dataDir, { "rtk/filters.toml": tomlWith("max_lines = 3", "make") });
  await open("/filters");
  await page.getByRole("switch", { name: "global/make" }).click();
  await expect(page.getByRole("switch", { checked: false })).toHaveAccessibleName("global/make");
});

test("a broken file is shown with its line and cause", async ({ page, pith, open }) => {
  writeTree(pith.dataDir, { "rtk/filters.toml": tomlWith("max_line = 3") });
  await open("/filters");
  await expect(page.getByRole("alert")).toContainText("line 4: filters.scan.max_line: unknown key");
});

test("import shows failing tests, installs, and asks before replacing", async ({ page, open, allowConsoleError }) => {
  allowConsoleError(/status of 400/);
  await open("/filters");
  await button(page, "Import").click();
  await page.getByLabel("Content").fill(SCAN_TOML.replace("checking", "vuln"));
  await expect(page.getByRole("heading", { name: "scan: keeps findings" })).toBeVisible();
  await expect(button(page, "Install")).toBeDisabled();
  await expectAccessible(page);

  const file = { name: "filters.json", mimeType: "application/json", buffer: Buffer.from(`\ufeff${SCAN_JSON}`) };
  await page.getByLabel("File", { exact: true }).setInputFiles(file);
  await button(page, "Install").click();
  await expect(page.getByRole("switch", { name: "scan-json" })).toBeChecked();

  await button(page, "Import").click();
  await page.getByLabel("Content").fill(SCAN_JSON.replace("scan-json", "renamed"));
  await button(page, "Install").click();
  await button(page, "Replace").click();
  await expect(page.getByRole("switch", { name: "renamed" })).toBeVisible();

  await button(page, "Import").click();
  await page.getByLabel("Content").fill("schema_version = 1");
  await expect(page.getByText("This file has no filter that can run.")).toBeVisible();
  await expect(button(page, "Install")).toBeDisabled();
  await button(page, "Cancel").click();

  await show(page, "Your files");
  await expectAccessible(page);
  await button(page, "Delete filters.json").click();
  await button(page, "Delete").click();
  await expect(page.getByText("You have imported no file")).toBeVisible();
});

test("a command with no filter leads to the tester, which follows a new filter", async ({ page, pith, open }) => {
  await forwarded(pith, pith.home);
  await open("/filters");
  await show(page, "No filter yet");
  await page.getByRole("button", { name: /^Try scan/ }).click();
  await page.getByLabel("Output").fill(SCAN_OUTPUT);
  await expect(page.getByText("This output would be sent as it is.")).toBeVisible();
  await pith.client.call("importFilters", { body: { action: "install", content: SCAN_TOML } });
  await expect(page.getByText("scan:strip_lines_matching")).toBeVisible();
  await expectAccessible(page);
});

test("settings are saved, and trusting every project asks first", async ({ page, pith, open }) => {
  await open("/filters");
  await show(page, "Settings");
  await page.getByRole("radio", { name: "Failures" }).check();
  await page.getByRole("switch", { name: "Trust every project" }).click();
  expect((await pith.settings()).rtkConfig.trustProjectFilters).toBe(false);
  await button(page, "Trust every project").click();
  await expect
    .poll(async () => (await pith.settings()).rtkConfig)
    .toMatchObject({ rawOutputRetention: "failures", trustProjectFilters: true });
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.getByLabel("Most days").fill("2");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("Raw output older than 2 days will be deleted");
  expect((await pith.settings()).rtkConfig.rawOutputMaxAgeDays).toBe(30);
  await expectAccessible(page);
});

import { writeTree } from "../../support/files.js";
import { claudeLines, codexLines, jsonLines, noisySteps } from "../../support/transcripts.js";
import { expect, expectAccessible, test } from "./harness.js";

const HISTORY = {
  ".claude/projects/shop/a.jsonl": `${jsonLines(claudeLines(noisySteps(4)))}{"type":"assis`,
  ".codex/sessions/2026/03/02/rollout-b.jsonl": jsonLines(codexLines(noisySteps(2))),
};

test("an audit shows each mode's figures, and they reach the mode picker", async ({ page, pith, open }) => {
  writeTree(pith.home, HISTORY);
  await open("/modes");
  await page.getByRole("link", { name: "Audit your own history" }).click();
  await page.getByRole("button", { name: "Run the audit" }).dblclick();

  const lite = page.getByRole("table", { name: "Modes" }).getByRole("row", { name: /^Lite/ });
  await expect(lite).toContainText("recommended", { timeout: 60_000 });
  const { report } = await pith.client.call("getAudit");
  const saving = `${report.modes[0].billSavedPercent.toLocaleString("en-US", { maximumFractionDigits: 1, minimumFractionDigits: 1 })}%`;
  await expect(lite).toContainText(saving);
  await expect(lite).toContainText("0 of 6");
  await expect(page.getByRole("list", { name: "Where the tokens went" })).toContainText("Command output");
  await expect(page.getByRole("list", { name: "Notes" })).toContainText("cut off or damaged: 1 line");
  await expectAccessible(page);

  await page.getByRole("button", { name: "Use Lite" }).click();
  await expect.poll(async () => (await pith.settings()).defaultMode).toBe("lite");
  await open("/modes");
  const picked = page.getByRole("radiogroup", { name: "Mode", exact: true }).getByRole("radio", { name: "Lite" });
  await expect(picked).toBeChecked();
  await expect(picked).toHaveAccessibleDescription(new RegExp(`${saving} no loss found`));
  await expectAccessible(page);
});

test("an empty home and a wrong folder are named", async ({ page, pith, open }) => {
  await open("/audit");
  await page.getByRole("button", { name: "Run the audit" }).click();
  await expect(page.getByText(/No transcript with a model call was found in .*projects/)).toBeVisible();
  await page.getByRole("textbox", { name: "Folder" }).fill(`${pith.home}/<b>absent`);
  await page.keyboard.press("Enter");
  await expect(page.getByText(`There is no file or folder at ${pith.home}/<b>absent.`)).toBeVisible();
  await page.reload();
  await expect(page.getByRole("textbox", { name: "Folder" })).toHaveValue(`${pith.home}/<b>absent`);
});

test("a running audit shows its progress and can be stopped", async ({ page, pith, open }) => {
  const sessions = Array.from({ length: 100 }, (_, at) => `s${at}-`);
  const transcriptOf = (session) => jsonLines(claudeLines(noisySteps(40, session), { session }));
  writeTree(pith.home, Object.fromEntries(sessions.map((id) => [`.claude/projects/p/${id}.jsonl`, transcriptOf(id)])));
  await open("/audit");
  await page.getByRole("button", { name: "Run the audit" }).click();
  await expect(page.getByText(/Replayed \d+ of 100 files/)).toBeVisible();
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.getByText("The audit was stopped.")).toBeVisible();
  await expect(page.getByRole("button", { name: "Run the audit" })).toBeEnabled();
});

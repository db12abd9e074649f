import { expect, expectAccessible, test } from "./harness.js";

test("a combo is built, reordered by keyboard and made the active one", async ({ page, pith, open }) => {
  await open("/combos");
  await page.getByRole("button", { name: "New combo" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name").fill("Mine");
  await dialog.getByRole("button", { name: "Add step" }).click();
  await dialog.getByRole("button", { name: "Move step 3 up" }).press("Enter");
  await page.keyboard.press("Enter");
  await dialog.getByLabel("Intensity of step 2").selectOption("minimal");
  await dialog.getByRole("button", { name: "Remove step 3" }).click();
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Save" }).click();
  await page.getByRole("switch", { name: "Use Mine as the active combo" }).click();

  const mine = (await pith.client.call("listCombos")).combos.find(({ name }) => name === "Mine");
  expect(mine.pipeline).toEqual([{ engine: "lite" }, { engine: "rtk", intensity: "minimal" }]);
  await expect.poll(async () => (await pith.settings()).activeComboId).toBe(mine.id);
  await page.getByRole("button", { name: "Move step 1 down" }).click();
  await expect.poll(async () => (await pith.settings()).stackedPipeline[0].engine).toBe("caveman");
});

test("a refusal says why, and keeps what was typed", async ({ page, open, allowConsoleError }) => {
  allowConsoleError(/status of 400/);
  await open("/combos");
  await page.getByRole("button", { name: "New combo" }).click();
  await page.getByRole("dialog").getByLabel("Name").fill("standard savings");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("already exists");
  await expect(page.getByRole("dialog").getByLabel("Name")).toHaveValue("standard savings");
  await page.getByLabel("Name", { exact: true }).fill("Mine");
  await page.getByLabel("Language packs").fill("en, klingon");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(
    'Language packs: "klingon" is none of de, en',
  );
  await expect(page.locator("[aria-invalid=true]")).toHaveAccessibleName("Language packs");
});

test("a combo in use says so without asking, and a double click deletes another once", async ({ page, pith, open }) => {
  await pith.configure({ activeComboId: "coding-agent-stack" });
  await open("/combos");
  const confirm = page.getByRole("button", { name: "Delete", exact: true });
  await page.getByRole("button", { name: "Delete coding-agent-stack" }).click();
  await expect(page.getByRole("dialog")).toContainText("It cannot be deleted while it is the active combo.");
  await expect(confirm).toHaveCount(0);

  await pith.configure({ activeComboId: null });
  await page.route("**/api/context/combos/*", (route) => setTimeout(() => route.continue(), 300));
  await confirm.dblclick();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(page.getByText("coding-agent-stack")).toHaveCount(0);
});

test("the stacked pipeline on show is the one that runs", async ({ page, pith, open }) => {
  const body = { name: "Prose", pipeline: [{ engine: "rtk", intensity: "standard" }], isDefault: true };
  await pith.client.call("createCombo", { body });
  const running = async () => (await pith.client.call("getPlan", { query: { mode: "stacked" } })).pipeline;
  await open("/combos");
  await expect(page.getByText("These are the steps of the default combo, Prose.")).toBeVisible();
  await expect(page.getByLabel(/^Engine of step/)).toHaveCount(1);

  await page.getByRole("button", { name: "Add step" }).click();
  await page.getByLabel("Engine of step 2").selectOption("caveman");
  await page.getByLabel("Intensity of step 2").selectOption("full");
  await expect.poll(running).toEqual([...body.pipeline, { engine: "caveman", intensity: "full" }]);
  await page.getByRole("button", { name: "Use the default combo" }).click();
  await expect(page.getByLabel(/^Engine of step/)).toHaveCount(1);
  await expect.poll(running).toEqual(body.pipeline);
});

test("a trial shows the prose that the combo would cut, though the mode left it", async ({ page, pith, open }) => {
  const content = "Hi there! Could you please fix the parser? It basically hangs when the input is empty. Thanks!";
  await pith.send("/v1/messages", { model: "claude-sonnet-4-5", messages: [{ role: "user", content }] });
  await expect.poll(async () => (await pith.client.call("listPreviewable")).requests).toHaveLength(1);
  await open("/combos");
  await expect(page.locator(".diff")).toContainText("Could you fix the parser?");
});

test("a combo is assigned to routing, and tried on a recent request", async ({ page, pith, open }) => {
  const { id } = await pith.client.call("createRoutingCombo", { body: { name: "nightly", models: ["openai/gpt"] } });
  await open("/combos");
  await page.getByLabel("Compression combo for nightly").selectOption("coding-agent-stack");
  await page.getByLabel("Mode override for nightly").selectOption("lite");
  await expect
    .poll(() => pith.client.call("getRoutingCombo", { params: { id } }))
    .toMatchObject({ compressionComboId: "coding-agent-stack", mode: "lite" });

  await page.getByRole("button", { name: "Play the sample" }).click();
  await expect(page.getByText("Tokens after")).toBeVisible();
  await expect(page.getByText("docker compose logs").first()).toBeVisible();
  await expectAccessible(page);
});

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

test("a refusal says why, and keeps what was typed", async ({ page, pith, open, allowConsoleError }) => {
  allowConsoleError(/status of 40[09]/);
  await pith.configure({ activeComboId: "coding-agent-stack" });
  await open("/combos");
  await page.getByRole("button", { name: "New combo" }).click();
  await page.getByRole("dialog").getByLabel("Name").fill("standard savings");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("already exists");
  await expect(page.getByRole("dialog").getByLabel("Name")).toHaveValue("standard savings");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Delete coding-agent-stack" }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(page.getByText("it is the active combo")).toBeVisible();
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

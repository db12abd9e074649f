import { expect, test } from "./harness.js";

const styles = async (pith) => (await pith.settings()).outputStyles;
const card = (page, name) => page.locator("section", { has: page.getByRole("heading", { name }) });

test("a style is switched on at a level, with its exact text and cost in view", async ({ page, open, pith }) => {
  await open("/styles");
  await expect(page.getByText("A conversation keeps the styles it began with.")).toBeVisible();
  const row = card(page, "Less code");
  await row.getByRole("radio", { name: "ultra" }).check();
  expect(await styles(pith)).toEqual([]);
  await row.getByRole("switch").click();
  await expect.poll(() => styles(pith)).toEqual([{ id: "less-code", level: "ultra" }]);

  const catalogue = await pith.client.call("outputStyles");
  const { text, tokens } = catalogue.styles.find(({ id }) => id === "less-code").levels.ultra;
  await expect(row.locator("pre")).toHaveText(text);
  await expect(row).toContainText(`${tokens} tokens`);
  await expect(card(page, "What is sent").locator("pre")).toHaveText(catalogue.block.text);
});

test("the legacy output mode shows as terse prose, and can be switched off there", async ({ page, open, pith }) => {
  await pith.configure({ cavemanOutputMode: { enabled: true } });
  await open("/styles");
  await page.getByRole("switch", { name: "Terse prose", checked: true }).click();
  await expect(card(page, "What is sent")).toBeHidden();
  await expect.poll(pith.settings).toMatchObject({ cavemanOutputMode: { enabled: false } });
});

test("terse CJK is offered for Chinese alone", async ({ page, open, pith }) => {
  await pith.configure({ languageConfig: { enabled: true } });
  await open("/styles");
  await expect(page.getByRole("switch")).toHaveCount(4);
  await page.getByLabel("Show the texts in").selectOption("zh");
  await expect(page.getByRole("switch", { name: "Terse CJK" })).toBeVisible();
});

test("replies are counted apart with and without styles", async ({ page, open, pith }) => {
  const ask = (content) =>
    pith.send("/v1/messages", { model: "claude-sonnet-4-5", max_tokens: 1024, messages: [{ role: "user", content }] });
  await ask("Explain the cache.");
  await pith.configure({ outputStyles: [{ id: "terse-prose", level: "full" }] });
  await ask("Explain the ledger.");
  await ask("Explain the proxy.");
  await open("/styles");
  await expect(page.locator("dl", { hasText: "With styles" })).toContainText("2 requests");
  await expect(page.locator("dl", { hasText: "Without styles" })).toContainText("1 request");
});

test("a style that a combo adds shows as on, and mode Off sends none", async ({ page, open, pith }) => {
  await pith.client.call("updateCombo", { params: { id: "default-caveman" }, body: { outputMode: true } });
  await pith.client.call("createRoutingCombo", { body: { name: "quiet", compressionMode: "stacked" } });
  await open("/styles");
  await expect(page.getByText("Requests to the routing combo quiet also get Terse prose.")).toBeVisible();
  await expect(page.getByRole("switch", { checked: true })).toHaveCount(0);
  await pith.configure({ defaultMode: "stacked" });
  await expect(page.getByRole("switch", { checked: true })).toHaveAccessibleName("Terse prose");
  await expect(card(page, "Terse prose")).toContainText("The combo Standard Savings turns this on");
  await expect(card(page, "What is sent")).toBeVisible();
  await pith.configure({ defaultMode: "off", outputStyles: [{ id: "less-code", level: "lite" }] });
  await expect(page.getByText("The mode is Off, so no style is sent.")).toBeVisible();
  await expect(card(page, "What is sent")).toBeHidden();
});

import { expect, expectAccessible, test } from "./harness.js";

test("a provider is added from a preset, tested, and keeps its key when edited", async ({ page, pith, open }) => {
  pith.provider.respond = () => ({ data: [{ id: "one" }, { id: "two" }] });
  await open("/routing");
  await page.getByRole("button", { name: "Add provider" }).click();
  await page.getByRole("combobox", { name: "Preset" }).selectOption("Groq");
  await expect(page.getByLabel("OpenAI Responses")).toHaveValue(/groq/);
  await page.getByLabel("OpenAI Responses").fill("");
  await page.getByLabel("OpenAI Chat Completions").fill(`${pith.provider.url}/v1`);
  await page.getByLabel("API key").fill("typed-secret");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Save" }).click();

  await page.getByRole("button", { name: "Edit groq" }).click();
  await expect(page.getByLabel("API key")).toHaveValue("");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  const { providers } = await pith.client.call("listProviders");
  expect(providers.at(-1).urls).toEqual({ "openai-chat": `${pith.provider.url}/v1` });
  await page.getByRole("button", { name: "Test groq" }).click();
  await expect(page.getByText("Connected. It lists 2 models.")).toBeVisible();
  expect(pith.provider.last.headers.authorization).toBe("Bearer typed-secret");
});

test("a routing combo shows who can use each target, and its card sets the override", async ({ page, pith, open }) => {
  await open("/routing");
  await page.getByRole("button", { name: "New routing combo" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name").fill("mix");
  await dialog.getByLabel("Model of target 1").fill("claude");
  await dialog.getByRole("button", { name: "Add target" }).click();
  await dialog.getByLabel("Provider of target 2").selectOption("openai");
  await dialog.getByLabel("Model of target 2").fill("gpt");
  await dialog.getByRole("button", { name: "Move target 2 up" }).click();
  await expect(dialog.getByRole("listitem")).toContainText([/For Aider, Codex/, /For Aider, Claude Code/]);
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Save" }).click();

  const targets = page.getByRole("list", { name: "Targets of mix" }).getByRole("listitem");
  await expect(targets).toContainText(["openai/gpt", "anthropic/claude"]);
  await page.getByLabel("Mode override for mix").selectOption("lite");
  await expect.poll(async () => (await pith.client.call("listRoutingCombos")).combos[0].mode).toBe("lite");
  await pith.send("/v1/messages", { model: "mix", max_tokens: 10, messages: [{ role: "user", content: "Hello" }] });
  expect(pith.provider.last.body.model).toBe("claude");
  await expectAccessible(page);

  await page.getByRole("button", { name: "Delete mix" }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(page.getByText("No routing combos yet")).toBeVisible();
});

test("a model with a slash stays whole at the default upstream", async ({ page, pith, open }) => {
  const model = "meta-llama/llama-3.3-70b";
  await open("/routing");
  await page.getByRole("button", { name: "New routing combo" }).click();
  await page.getByRole("dialog").getByLabel("Name").fill("llama");
  await page.getByLabel("Provider of target 1").selectOption("");
  await page.getByLabel("Model of target 1").fill(model);
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByRole("button", { name: "Edit llama" }).click();
  await expect(page.getByLabel("Model of target 1")).toHaveValue(model);
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await pith.send("/v1/chat/completions", { model: "llama", messages: [{ role: "user", content: "Hello" }] });
  expect(pith.provider.last.body.model).toBe(model);
});

test("a provider's key is not deleted unasked, and one in use says so", async ({ page, pith, open }) => {
  await pith.client.call("createProvider", { body: { id: "own", urls: { gemini: pith.provider.url }, key: "k" } });
  await pith.client.call("createRoutingCombo", { body: { name: "mix", models: ["own/m"] } });
  await open("/routing");
  await page.getByRole("button", { name: "Delete own" }).click();
  await expect(page.getByRole("dialog")).toContainText('while the routing combo "mix" has it as a target');
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Edit own" }).click();
  await page.getByRole("radio", { name: "No key" }).check();
  await expect(page.getByRole("dialog").getByRole("button", { name: /save/i })).toHaveText(
    "Delete the stored key and save",
  );
});

import { expect, test } from "./harness.js";

const PRICE = { route: "/settings", opener: "Add a price", valid: { Model: "second", Input: "1" } };
const PROVIDER = { route: "/routing", opener: "Add provider", valid: { Name: "own", "API key": "k" } };
const WITH_URL = { ...PROVIDER, valid: { ...PROVIDER.valid, Gemini: "http://127.0.0.1:1" } };
const ROUTING = { route: "/routing", opener: "New routing combo", valid: { Name: "mix", "Model of target 1": "m" } };

for (const [form, label, value, message] of [
  [PRICE, "Context window", "0", "must be at least 1"],
  [PRICE, "Context window", "1.5", "must be a whole number"],
  [PRICE, "Input", "-1", "must be at least 0"],
  [PRICE, "Model", " ", "must not be empty"],
  [WITH_URL, "Name", "My Provider", "must be up to 40 lower-case letters, digits, dots or dashes"],
  [WITH_URL, "API key", "two words", "must be one word of ASCII characters"],
  [PROVIDER, "Gemini", "nowhere", "must be an http or https URL"],
  [ROUTING, "Model of target 1", "two words", "must be a model name, with no spaces"],
]) {
  test(`${form.opener}: ${label} "${value}" is refused by its label, and marked`, async ({
    page,
    pith,
    open,
    allowConsoleError,
  }) => {
    allowConsoleError(/status of 400/);
    await pith.client.call("putGatewaySettings", { body: { prices: [{ model: "first", input: 1 }] } });
    await open(form.route);
    await page.getByRole("button", { name: form.opener }).click();
    const dialog = page.getByRole("dialog");
    const field = (name) => dialog.getByLabel(name, { exact: true });
    for (const [name, text] of Object.entries({ ...form.valid, [label]: value })) await field(name).fill(text);
    await dialog.getByRole("button", { name: "Save" }).click();
    await expect(dialog.getByRole("alert")).toHaveText(`${label}: ${message}.`);
    await expect(dialog.locator("[aria-invalid=true]")).toHaveAccessibleName(label);
    await expect(field(label)).toBeFocused();
    await field(label).fill("7");
    await expect(dialog.locator("[aria-invalid=true]")).toHaveCount(0);
  });
}

test("a field that saves by itself is named and marked too", async ({ page, open, allowConsoleError }) => {
  allowConsoleError(/status of 400/);
  await open("/settings");
  const field = page.getByLabel("Days to keep request records");
  await field.fill("99999");
  await field.press("Enter");
  await expect(page.locator(".toast")).toHaveText("Days to keep request records: must be at most 3,650.");
  await expect(field).toHaveAttribute("aria-invalid", "true");
});

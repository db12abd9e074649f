import { expect, expectAccessible, settled, test } from "./harness.js";
import { callWithOutput, requestRows } from "./traffic.js";

const CASES = ["light", "dark"].flatMap((colorScheme) => ["before", "after"].map((when) => ({ colorScheme, when })));

for (const { colorScheme, when } of CASES) {
  test(`every page is accessible and fits 800 px: ${colorScheme}, ${when} traffic`, async ({ page, pith, open }) => {
    test.slow();
    if (when === "after") await pith.send("/v1/messages", callWithOutput());
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 800, height: 700 });
    await open();
    const links = await page.getByRole("navigation", { name: "Pages" }).getByRole("link").all();
    expect(links.length).toBeGreaterThan(0);

    for (const link of links) {
      await link.press("Enter");
      await expect(link).toHaveAttribute("aria-current", "page");
      await settled(page);
      await expectAccessible(page);
      const overflow = await page.locator("html").evaluate((html) => html.scrollWidth - html.clientWidth);
      expect.soft(overflow, `horizontal overflow of ${page.url()}`).toBe(0);
    }
  });
}

test("the longest names scroll no page sideways", async ({ page, pith, open }) => {
  const [model, name] = ["m".repeat(190), "n".repeat(100)];
  const { call } = pith.client;
  await call("createProvider", { body: { id: "p".repeat(40), urls: { anthropic: pith.provider.url } } });
  await call("createRoutingCombo", { body: { name, description: model, models: [model], compressionMode: "lite" } });
  const { id } = await call("createCombo", { body: { name, description: model } });
  await call("putGatewaySettings", { body: { prices: [{ model, input: 1 }] } });
  await pith.configure({
    activeComboId: id,
    neverShorten: { paths: [model] },
    cavemanConfig: { preservePatterns: [model] },
  });
  await pith.send("/v1/messages", callWithOutput({ model }));
  await page.setViewportSize({ width: 800, height: 700 });
  await open();
  const overflowOf = (locator) => locator.evaluate((element) => element.scrollWidth - element.clientWidth);
  await requestRows(page).click();
  await settled(page);
  expect.soft(await overflowOf(page.locator(".dialog-body")), "the request").toBe(0);
  await page.keyboard.press("Escape");
  for (const link of await page.getByRole("navigation", { name: "Pages" }).getByRole("link").all()) {
    await link.press("Enter");
    await expect(link).toHaveAttribute("aria-current", "page");
    await settled(page);
    expect.soft(await overflowOf(page.locator("html")), page.url()).toBe(0);
  }
});

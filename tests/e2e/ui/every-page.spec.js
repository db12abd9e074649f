import { expect, expectAccessible, settled, test } from "./harness.js";
import { callWithOutput } from "./traffic.js";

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

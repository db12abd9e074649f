import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { clearOfMidnight } from "../../support/midnight.js";
import { serve } from "./serve.js";

export { expect };

export const test = base.extend({
  /** Variables for the gateway: `test.use({ gatewayEnv: { ... } })`. */
  gatewayEnv: [{}, { option: true }],

  pith: async ({ gatewayEnv }, use) => {
    await clearOfMidnight();
    const pith = await serve(gatewayEnv);
    await use(pith);
    await pith.dispose();
  },

  /** Any console error fails the test, unless it matches a pattern given to this function. */
  allowConsoleError: [
    async ({ page, pith }, use) => {
      const errors = [];
      const allowed = [];
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      page.on("pageerror", (error) => errors.push(String(error)));
      page.on("request", (request) => {
        if (new URL(request.url()).origin !== pith.url) errors.push(`loaded from elsewhere: ${request.url()}`);
      });
      await use((pattern) => allowed.push(pattern));
      expect(errors.filter((error) => !allowed.some((pattern) => pattern.test(error)))).toEqual([]);
    },
    { auto: true },
  ],

  /** Opens a route such as "/modes", by way of the link that `serve` printed. */
  open: async ({ page, pith }, use) => {
    await use(async (route = "/") => {
      if (!page.url().startsWith(pith.url)) await page.goto(pith.link);
      await page.goto(`${pith.url}/#${route}`);
      await settled(page);
    });
  },
});

export async function settled(page) {
  await expect(page.locator("main h1")).toBeAttached();
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
}

/** Fails on serious or critical axe findings in what is on screen. */
export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).options({ preload: false }).setLegacyMode().analyze();
  const findings = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
  expect.soft(findings, page.url()).toEqual([]);
}

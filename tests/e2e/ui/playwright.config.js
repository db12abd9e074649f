import { defineConfig } from "@playwright/test";
import which from "which";

const BROWSERS = ["chromium", "chromium-browser", "google-chrome"];

export default defineConfig({
  testMatch: "*.spec.js",
  outputDir: "../../../test-results/ui",
  workers: 1,
  reporter: "list",
  forbidOnly: Boolean(process.env.CI),
  // A test that passes the second time is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  // Generous, so that a busy machine fails no test.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1280, height: 860 },
    contextOptions: { reducedMotion: "reduce" },
    // With none on the PATH, Playwright looks for its own download.
    launchOptions: { executablePath: BROWSERS.map((name) => which.sync(name, { nothrow: true })).find(Boolean) },
  },
});

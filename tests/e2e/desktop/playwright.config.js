import { defineConfig } from "@playwright/test";

export default defineConfig({
  testMatch: "*.spec.js",
  outputDir: "../../../test-results/desktop",
  reporter: "list",
  // The tests share one display, and with it the focus and the clipboard.
  workers: 1,
  // A test that passes the second time is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  timeout: 180_000,
  expect: { timeout: 30_000 },
});

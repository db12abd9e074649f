import { defineConfig } from "@playwright/test";

export default defineConfig({
  testMatch: "*.spec.js",
  outputDir: "../../test-results/desktop",
  reporter: "list",
  // The tests share one display, and with it the focus and the clipboard.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
});

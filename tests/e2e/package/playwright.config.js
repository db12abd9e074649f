import { defineConfig } from "@playwright/test";

export default defineConfig({
  testMatch: "*.spec.js",
  outputDir: "../../../test-results/package",
  reporter: "list",
  workers: 1,
  timeout: 1_200_000,
  expect: { timeout: 60_000 },
});

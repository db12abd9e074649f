import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.{js,ts}"],
    exclude: ["tests/{e2e,bench,fixtures}/**"],
    // Generous, so that a busy machine fails no test: speed is the benchmarks' business.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 50_000 } },
  },
});

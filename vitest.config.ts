import { join } from "node:path";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.{js,ts}"],
    exclude: ["tests/{e2e,bench,fixtures}/**"],
    // Each worker thread would load a WebAssembly module to strip the same types again, which doubles a test's time.
    env: { NODE_COMPILE_CACHE: join(import.meta.dirname, "node_modules/.cache/node") },
    // Node 24 can crash in a collection that meets this compiler's frames: https://github.com/nodejs/node/issues/62393
    execArgv: ["--no-sparkplug"],
    setupFiles: ["tests/support/setup.js"],
    // Generous, so that a busy machine fails no test: speed is the benchmarks' business.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 50_000 } },
  },
});

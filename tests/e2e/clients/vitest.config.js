import { networkInterfaces } from "node:os";
import { defineConfig } from "vitest/config";

if (Object.keys(networkInterfaces()).some((name) => name !== "lo")) {
  throw new Error("Real clients run only where there is no network but loopback. Use `npm run test:clients`.");
}

export default defineConfig({
  test: {
    include: ["*.test.js"],
    setupFiles: ["../../support/setup.js"],
    testTimeout: 600_000,
    hookTimeout: 60_000,
    fileParallelism: false,
  },
});

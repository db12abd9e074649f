import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base } from "@playwright/test";
import { scratchEnv } from "./installed.js";
import { clearOfMidnight } from "./midnight.js";
import { startProvider } from "./provider.js";

/** Playwright's `test`, with a scratch folder, a mock provider and an environment that points Pith at both. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async root({}, use) {
    await clearOfMidnight();
    const root = mkdtempSync(join(tmpdir(), "pith-test-"));
    await use(root);
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  },
  async provider({ root: _ }, use) {
    const provider = await startProvider();
    await use(provider);
    provider.close();
  },
  async env({ root, provider }, use) {
    await use({
      ...scratchEnv(root),
      PITH_DATA_DIR: join(root, "data"),
      PITH_ANTHROPIC_URL: provider.url,
      PITH_OPENAI_URL: `${provider.url}/v1`,
      PITH_GEMINI_URL: provider.url,
    });
  },
});

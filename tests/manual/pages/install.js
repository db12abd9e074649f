import { expect } from "vitest";
import { writeTree } from "../../support/files.js";
import { forwarded } from "../../support/user-filters.js";
import { testRun } from "../../support/wires.js";
import { runsIn } from "../reader.js";

const { command, output } = testRun("cart");

export default {
  "npm install": runsIn("package/install.spec.js", "install", "npm install"),
  "npx pith serve": runsIn("package/install.spec.js", "install", "npx pith serve"),
  async "--project ."({ pith, folder, run }) {
    await run();
    expect(await forwarded(pith, folder, output, command)).toContain("test_case_30 PASSED");
    expect(await forwarded(pith, pith.home, output, command)).not.toContain("test_case_30");
  },
  async "pith stats"({ pith, run }) {
    const { originalTokens, compressedTokens } = await pith.recordOf(() => forwarded(pith, pith.home, output, command));
    expect(await run()).toContain(`"tokensSaved": ${originalTokens - compressedTokens}`);
  },
  async "pith doctor"({ pith, run }) {
    expect(await run()).toContain(pith.provider.url);
  },
  async "pith compress"({ folder, program, run }) {
    writeTree(folder, { "run.log": output });
    program("npm", "cat run.log");
    expect(await run()).toMatch(/passing tests left out[\s\S]*assert 41 == 42/);
  },
};

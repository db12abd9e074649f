import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { HOMES } from "../../agents/homes.js";
import { readTree, writeTree } from "../../support/files.js";
import { ASK, anthropic, responses, testRun } from "../../support/wires.js";

const STEPS = [ASK, testRun("cart")];

export default {
  async "--dry-run"({ pith, run }) {
    writeTree(pith.home, HOMES.codex.files);
    const before = readTree(pith.home);
    expect(await run()).toContain(`${pith.url}/agent/codex`);
    expect(readTree(pith.home)).toEqual(before);
  },
  async "pith connect codex"({ pith, run }) {
    writeTree(pith.home, HOMES.codex.files);
    await run();
    const [, path] = readFileSync(join(pith.home, HOMES.codex.file), "utf8").match(`base_url = "${pith.url}(.*)"`);
    const { sent } = await pith.send(`${path}/responses`, responses.body(STEPS), responses.headers);
    expect(responses.results(sent)[0]).toContain("passing tests left out");
  },
  async "pith run"({ pith, folder, program, run }) {
    writeTree(folder, { "body.json": JSON.stringify(anthropic.body(STEPS)) });
    program("claude", 'curl -fs "$ANTHROPIC_BASE_URL/v1/messages" -H "x-api-key: k" -d @body.json');
    const before = readTree(pith.home);
    await run();
    expect(anthropic.results(pith.provider.last.body)[0]).toContain("passing tests left out");
    expect(readTree(pith.home)).toEqual(before);
  },
  async "--agent codex"({ pith, run }) {
    await run();
    const { sent } = await pith.send("/agent/codex/v1/responses", responses.body(STEPS), responses.headers);
    expect(responses.results(sent)[0]).toMatch(/removed: colour[\s\S]*test_case_30 PASSED/);
  },
};

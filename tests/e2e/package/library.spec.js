import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { PROJECT } from "../../support/installed.js";
import { writeTinyModel } from "../../support/tiny-model.js";

const NAMES = "{ applyAging, compress, detectCachingContext, getCacheAwareStrategy }";
const IMPORTS = { mjs: `import ${NAMES} from "pith";`, cjs: `const ${NAMES} = require("pith");` };

/** The calls of the two examples in OmniRoute's guide. */
const EXAMPLES = `
const body = {
  model: "anthropic/claude-sonnet-4.5",
  messages: [{ role: "user", content: "Hello" }],
  cache_control: { type: "ephemeral" },
};
const ctx = detectCachingContext(body, { provider: "anthropic" });
const strategy = getCacheAwareStrategy("aggressive", ctx);

const messages = [
  { role: "system", content: "You are a helpful assistant" },
  { role: "user", content: "What is 2+2?" },
  { role: "assistant", content: "4" },
];
for (let n = 0; n < 50; n++) {
  messages.push(
    { role: "user", content: "Could you please explain, in order to help me, what is basically " + n + " squared?" },
    { role: "assistant", content: ("It is really just the number times itself, which gives " + n * n + ". ").repeat(8) },
  );
}
const { messages: aged, saved } = applyAging(messages, { verbatim: 3, light: 8, moderate: 20 });
`;

const REFUSE_HEAVY_MODULES = `
require("node:module").registerHooks({
  resolve(specifier, context, next) {
    if (/sqlite|^electron|^fastify/.test(specifier)) throw new Error("the library loaded " + specifier);
    return next(specifier, context);
  },
});`;

let folder;
test.beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), "pith-library-"));
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(PROJECT, join(folder, "node_modules/pith"), "junction");
  writeFileSync(join(folder, "refuse.cjs"), REFUSE_HEAVY_MODULES);
  writeTinyModel(join(folder, "model"));
});
test.afterAll(() => rmSync(folder, { recursive: true, force: true }));

function node(cwd, ...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

for (const [extension, line] of Object.entries(IMPORTS)) {
  test(`the guide's examples run in a .${extension} file, which loads no SQLite or Electron and exits`, () => {
    const report = `
      const ultra = { modelPath: process.cwd() + "/model", modelTimeoutMs: 100000 };
      compress({ messages }, { mode: "ultra", settings: { ultra } }).then(({ stats }) =>
        console.log(JSON.stringify({ ctx, strategy, messages, aged, saved, stats })));`;
    writeFileSync(join(folder, `use.${extension}`), line + EXAMPLES + report);
    const result = JSON.parse(node(folder, "--require", "./refuse.cjs", `use.${extension}`));
    expect(result.ctx).toEqual({ hasCacheControl: true, provider: "anthropic", isCachingProvider: true });
    expect(result.strategy).toEqual({ strategy: "standard", skipSystemPrompt: true, deterministicOnly: true });
    expect(result.saved).toBeGreaterThan(0);
    expect(result.aged).toHaveLength(result.messages.length);
    expect(result.aged.slice(-6)).toEqual(result.messages.slice(-6));
    expect(result.stats.techniquesUsed).toContain("ultra-slm");
  });
}

test("the declarations type the examples, and refuse a wrong call", () => {
  const tsc = join(PROJECT, "node_modules/typescript/bin/tsc");
  node(PROJECT, tsc, "-p", "tsconfig.library.json");
  const uses = `
    const first: string | undefined = aged[0]?.content;
    const model: string = (await compress(body, { mode: "rtk" })).body.model;
    // @ts-expect-error
    await compress(body, { mode: "fast" });
    // @ts-expect-error
    await compress(body, { settings: { cacheAware: { ageCachedHistory: "yes" } } });`;
  writeFileSync(join(folder, "use.mts"), IMPORTS.mjs + EXAMPLES + uses);
  node(folder, tsc, "--noEmit", "--strict", "--module", "nodenext", "use.mts");
});

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import {
  assertCompresses,
  assertServesDashboard,
  copySources,
  PROJECT,
  runAsUser,
  startServe,
  USERS_PATH,
} from "../../support/installed.js";
import { exampleOf } from "../../support/manual.js";
import { test } from "../../support/scratch-test.js";
import { expectStatusLine } from "../../support/status-line.js";

/** Each gives the command that installs it. */
const SOURCES = {
  "the tarball from npm pack"(_root, folder) {
    runAsUser(PROJECT, "npm", "pack", "--silent", "--pack-destination", folder);
    return exampleOf("install", "npm install").split(" ");
  },
  "a git URL"(root) {
    const repository = join(root, "repository");
    copySources(repository);
    const git = (...args) =>
      runAsUser(repository, "git", "-c", "user.name=Test", "-c", "user.email=test@localhost", ...args);
    git("init");
    git("add", ".");
    git("commit", "--no-gpg-sign", "--message", "Sources");
    return ["npm", "install", `git+${pathToFileURL(repository)}`];
  },
};

for (const [source, prepare] of Object.entries(SOURCES)) {
  test(`${source} installs into an empty folder and serves from there`, async ({ root, env, provider }) => {
    const folder = join(root, "empty folder");
    mkdirSync(folder);
    writeFileSync(join(folder, "package.json"), "{}");
    console.log(`Installing on Node ${runAsUser(folder, "node", "--version")}`);
    runAsUser(folder, ...prepare(root, folder), "--prefer-offline", "--no-audit");

    // What npx would run, since npx does not pass on the signal or the exit code.
    const [, program, ...args] = exampleOf("install", "npx pith serve").split(" ");
    const pith = join(folder, "node_modules/.bin", program);
    const options = { cwd: folder, env: { ...env, PATH: USERS_PATH } };
    const serve = await startServe([pith, ...args, "--port", "0"], options);
    try {
      await assertCompresses(serve.url, provider);
      await assertServesDashboard(serve.url);
      // Tokens are counted on a worker.
      const recorded = async () => (await (await fetch(`${serve.url}/api/requests`)).json()).requests;
      await expect.poll(async () => (await recorded())[0]?.savingsPercent, { timeout: 60_000 }).toBeGreaterThan(50);
      if (process.platform !== "win32") {
        expect(spawnSync(pith, ["connect", "claude-code", "--status-line"], options).status).toBe(0);
        const { statusLine } = JSON.parse(readFileSync(join(env.HOME, ".claude/settings.json"), "utf8"));
        await expectStatusLine(statusLine.command, serve.url);
      }
    } finally {
      expect(await serve.stop("SIGTERM")).toBe(0);
    }
    await expect(fetch(serve.url)).rejects.toMatchObject({ cause: { code: "ECONNREFUSED" } });
    expect(spawnSync(pith, ["serve", "--port", "many"], options).status).toBeGreaterThan(0);

    const installed = join(folder, "node_modules/pith");
    const { types } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
    expect(existsSync(join(installed, types))).toBe(true);
    expect(runAsUser(folder, "node", "--input-type=module", "-e", 'console.log(typeof await import("pith"))')).toBe(
      "object",
    );
  });
}

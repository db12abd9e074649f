// Starts a packaged app, which must host the gateway by itself, and sends a request through it:
//   node tests/e2e/package/start-app.js EXECUTABLE [ARGUMENTS...]
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { assertCompresses, assertServesDashboard, freePort } from "../../support/installed.js";
import { startProvider } from "../../support/provider.js";

const START_SECONDS = 90;

const [executable, ...args] = process.argv.slice(2);
const provider = await startProvider();
const port = await freePort();
const url = `http://127.0.0.1:${port}`;
// A new data directory has no agent connected, so no agent's settings are touched.
const dataDir = mkdtempSync(join(tmpdir(), "pith-app-"));
const flags = [`--port=${port}`, `--data-dir=${dataDir}`, `--anthropic-url=${provider.url}`];
const app = spawn(executable, [...args, ...flags], { stdio: "inherit" });
const exited = once(app, "exit");
const answers = () => fetch(`${url}/health`).then(Boolean, () => false);

try {
  for (let waited = 0; !(await answers()); waited++) {
    assert.ok(waited < START_SECONDS && app.exitCode === null && !app.signalCode, "the app did not start its gateway");
    await sleep(1000);
  }
  await assertCompresses(url, provider);
  await assertServesDashboard(url);
} finally {
  app.kill();
  await exited;
  provider.close();
}
assert.equal(await answers(), false, "the port was not freed");
console.log("The app started, compressed a request and freed its port.");

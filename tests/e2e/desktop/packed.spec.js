import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { _electron, expect } from "@playwright/test";
import { statusLineCommand } from "../../../src/main/agents/claude-code/status-line.ts";
import { assertCompresses, assertServesDashboard, freePort, PROJECT } from "../../support/installed.js";
import { test } from "../../support/scratch-test.js";
import { expectStatusLine } from "../../support/status-line.js";
import { commandRequest, SCAN_OUTPUT, SCAN_TOML } from "../../support/user-filters.js";

const require = createRequire(import.meta.url);

/** Packs outside the project, where a module that was left out cannot be found in a folder above. */
function pack(output) {
  const runtime = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  const args = ["--dir", `-c.directories.output=${output}`, ...(runtime ? [`-c.electronDist=${runtime}`] : [])];
  execFileSync(process.execPath, [require.resolve("electron-builder/cli.js"), ...args], { cwd: PROJECT });
  return join(
    output,
    readdirSync(output).find((name) => name.endsWith("-unpacked")),
  );
}

/** Each of these is a pool of threads, started from the gateway's own thread. Token counts are checked above. */
async function assertWorkersRun({ client, state }, provider, root) {
  const filter = await client.call("importFilters", {
    body: { action: "install", format: "rtk-toml-v1", content: SCAN_TOML },
  });
  expect(filter.passed).toBe(true);
  for (const output of [SCAN_OUTPUT, SCAN_OUTPUT.repeat(300_000 / SCAN_OUTPUT.length)]) {
    const body = JSON.stringify(commandRequest(root, output));
    await (await fetch(`${state.url}/v1/messages`, { method: "POST", body })).text();
    expect(provider.last.bytes.length).toBeLessThan(body.length - output.length / 2);
  }
  expect(await client.call("eraseEverything")).toEqual({ ok: true });
}

test("the packed files host the gateway, restart it after a crash and free the port", async ({
  root,
  env,
  provider,
}) => {
  test.skip(process.platform !== "linux", "The workflow starts the other systems' packed apps.");
  test.setTimeout(600_000);
  const unpacked = pack(join(root, "my apps"));
  const app = join(unpacked, "resources/app");
  for (const part of ["filters", "rules/en", "resources/icons/tray-on.png", "bin/pith.js"]) {
    expect(existsSync(join(app, part)), part).toBe(true);
  }
  expect(existsSync(join(app, "node_modules/node"))).toBe(false);

  const { desktopName } = require(join(app, "package.json"));
  expect(desktopName).toMatch(/^\w+(\.\w+){2,}\.desktop$/);

  const { Supervisor } = require(join(app, "out/main/supervisor.cjs"));
  const port = await freePort();
  const supervisor = new Supervisor({ port, dataDir: env.PITH_DATA_DIR, anthropicUrl: provider.url }, env);
  const url = `http://127.0.0.1:${port}`;
  const firstWorker = once(process, "worker");
  try {
    await supervisor.start();
    expect(supervisor.state).toEqual({ gateway: "running", hosted: true, problem: null, url });
    await assertCompresses(url, provider);
    await assertServesDashboard(url);
    const recorded = async () => (await supervisor.client.call("listRequests", { query: {} })).requests;
    await expect.poll(async () => (await recorded())[0]?.savingsPercent).toBeGreaterThan(50);

    const [worker] = await firstWorker;
    const down = once(supervisor, "state");
    await worker.terminate();
    await down;
    await expect.poll(() => supervisor.state.gateway).toBe("running");
    await assertCompresses(url, provider);
    await expect.poll(recorded).toHaveLength(2);

    const packed = {
      platform: "linux",
      runtime: join(unpacked, "pith-desktop"),
      entry: join(app, "bin/pith.js"),
      isApp: true,
    };
    await expectStatusLine(statusLineCommand(port, env, packed), url);

    await assertWorkersRun(supervisor, provider, root);

    // The gateway would do without this one, and stall.
    const checkpoint = require(join(app, "out/main/checkpoint-worker.cjs"));
    expect(() => (checkpoint.default ?? checkpoint)(join(env.PITH_DATA_DIR, "pith.db"))).not.toThrow();

    const shell = await _electron.launch({ executablePath: join(unpacked, "pith-desktop"), env });
    await expect((await shell.firstWindow()).getByText("On · Balanced")).toBeVisible();
    // Playwright cannot always reach the main process of a packed app, which its own `close` needs.
    const exited = once(shell.process(), "exit");
    shell.process().kill();
    expect(await exited).toEqual([0, null]);
  } finally {
    await supervisor.close();
  }
  await expect(fetch(url)).rejects.toMatchObject({ cause: { code: "ECONNREFUSED" } });
});

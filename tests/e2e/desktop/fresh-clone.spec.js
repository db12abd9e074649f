import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { chromium, expect } from "@playwright/test";
import { copySources, freePort, runAsUser, USERS_PATH } from "../../support/installed.js";
import { exampleOf } from "../../support/manual.js";
import { test } from "./shell.js";

test("npm start builds a fresh clone and opens the window", async ({ root, env, gateway: _ }) => {
  test.setTimeout(600_000);
  const clone = join(root, "clone");
  copySources(clone);
  const [install, [program, ...args]] = exampleOf("README", "npm start")
    .split(" && ")
    .map((line) => line.split(" "));
  runAsUser(clone, ...install, "--prefer-offline", "--no-audit");
  rmSync(join(clone, "out"), { recursive: true });

  const port = await freePort();
  const start = spawn(program, [...args, "--", `--remote-debugging-port=${port}`], {
    cwd: clone,
    // Chromium's own sandbox refuses to run as root, which CI often is.
    env: { ...env, PATH: USERS_PATH, ELECTRON_DISABLE_SANDBOX: "1", npm_config_update_notifier: "false" },
    detached: true,
  });
  const closed = once(start, "close");
  start.stdout.resume();
  start.stderr.resume();
  try {
    const pages = () => fetch(`http://127.0.0.1:${port}/json/list`).then((reply) => reply.text(), String);
    await expect.poll(pages, { timeout: 120_000 }).toContain("pith://app/");
    // Electron refuses the download settings that Playwright would give a browser.
    const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`, { noDefaults: true });
    const [page] = browser.contexts()[0].pages();
    await expect(page.getByText("On · Balanced")).toBeVisible();
  } finally {
    process.kill(-start.pid, "SIGKILL");
    await closed;
  }
});

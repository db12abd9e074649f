import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { createClient } from "../../../src/shared/api/client.ts";
import { startProvider } from "../../support/provider.js";

const CLI = fileURLToPath(new URL("../../../out/main/cli.cjs", import.meta.url));

function printedLink(child) {
  return new Promise((resolve, reject) => {
    child.once("exit", (code) => reject(new Error(`serve exited with ${code}`)));
    createInterface(child.stdout).on("line", (line) => {
      if (line.startsWith("Dashboard: ")) resolve(new URL(line.slice("Dashboard: ".length)));
    });
  });
}

/** The built `pith serve`, with a scratch home and data folder, in front of a mock provider. */
export async function serve(env = {}) {
  const root = mkdtempSync(join(tmpdir(), "pith-ui-"));
  const home = join(root, "home");
  const dataDir = join(root, "data");
  mkdirSync(home);
  const provider = await startProvider();
  let child;

  const pith = {
    provider,
    home,
    dataDir,
    port: 0,
    /** Starts it, on the same port and data if it ran before. */
    async start() {
      const flags = ["--port", pith.port, "--data-dir", dataDir];
      flags.push("--anthropic-url", provider.url, "--openai-url", `${provider.url}/v1`, "--gemini-url", provider.url);
      child = spawn(process.execPath, [CLI, "serve", ...flags], {
        env: { PATH: process.env.PATH, TZ: process.env.TZ, HOME: home, USERPROFILE: home, ...env },
        stdio: ["ignore", "pipe", "inherit"],
      });
      const link = await printedLink(child);
      const access = { url: link.origin, token: link.hash.slice("#token=".length) };
      Object.assign(pith, access, { link: link.href, port: link.port, client: createClient(access) });
    },
    async stop() {
      if (child.kill()) await once(child, "exit");
    },
    async dispose() {
      await pith.stop();
      provider.close();
      rmSync(root, { recursive: true, force: true, maxRetries: 3 });
    },
    configure: (body) => pith.client.call("putSettings", { body }),
    settings: () => pith.client.call("getSettings"),
    /** Sends a model call through the gateway and reads the reply to its end. */
    async send(path, body, headers) {
      const response = await fetch(pith.url + path, {
        method: "POST",
        body: JSON.stringify(body),
        headers: { "content-type": "application/json", ...headers },
      });
      return { status: response.status, headers: response.headers, text: await response.text() };
    },
  };
  await pith.start();
  return pith;
}

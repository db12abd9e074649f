// For tests that run Pith as a user would: as a process, from a build, with a scratch home.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));

const SYSTEM_VARIABLES = /^(PATH|DISPLAY|XAUTHORITY|ELECTRON_OVERRIDE_DIST_PATH|SYSTEMROOT|COMSPEC|TEMP|TMP|TMPDIR)$/i;

/** An environment with nothing of the developer's own: no keys, no agents' folders, no PITH_* variables. */
export function scratchEnv(root) {
  const home = join(root, "home");
  mkdirSync(home, { recursive: true });
  const system = Object.entries(process.env).filter(([name]) => SYSTEM_VARIABLES.test(name));
  return { ...Object.fromEntries(system), HOME: home, USERPROFILE: home, TERM: "dumb" };
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Runs a `serve` command line until it says where it listens. `stop` resolves to its exit code. */
export async function startServe([command, ...args], options) {
  const child = spawn(command, args, { ...options, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit").then(([code]) => code);
  const listening = new Promise((resolve) => {
    createInterface(child.stdout).on("line", (line) => line.startsWith("Pith is listening") && resolve(line));
  });
  const line = await Promise.race([listening, exited]);
  assert.equal(typeof line, "string", `serve ended with code ${line}`);
  return {
    url: line.split(" ").at(-1),
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return exited;
    },
  };
}

let sent = 0;

/** Sends the opening of a new conversation whose test log has much to shorten. */
export async function sendTestLog(url, model = "claude-sonnet-4-5", project = undefined) {
  const passes = Array.from({ length: 150 }, (_, n) => `tests/test_cart.py::test_total_${n} \x1b[32mPASSED\x1b[0m`);
  const log = [...passes, "FAILED tests/test_cart.py::test_tax - assert 7 == 8", "1 failed, 150 passed in 0.4s"];
  const id = `toolu_${process.pid}_${++sent}`;
  const text = (words) => ({ type: "text", text: words });
  const reminder = `<system-reminder>\n# Environment\n - Primary working directory: ${project}\n</system-reminder>`;
  const body = JSON.stringify({
    model,
    max_tokens: 1024,
    tools: [{ name: "Bash", input_schema: { type: "object" } }],
    messages: [
      { role: "user", content: [...(project ? [text(reminder)] : []), text(`Run the tests (${id}).`)] },
      { role: "assistant", content: [{ type: "tool_use", id, name: "Bash", input: { command: "pytest -v" } }] },
      { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: log.join("\n") }] },
    ],
  });
  const headers = { "content-type": "application/json", "x-api-key": "test-key" };
  const response = await fetch(`${url}/v1/messages`, { method: "POST", headers, body });
  assert.equal(response.status, 200, await response.text());
  return { bytes: body.length, plan: response.headers.get("x-omniroute-compression") };
}

export async function assertCompresses(url, provider) {
  const { bytes } = await sendTestLog(url);
  assert.ok(provider.last.bytes.length < bytes / 2, `${provider.last.bytes.length} of ${bytes} bytes were forwarded`);
  assert.match(String(provider.last.bytes), /test_tax - assert 7 == 8/);
}

export async function assertServesDashboard(url) {
  const page = await fetch(url).then((response) => response.text());
  const script = /<script[^>]* src="([^"]+)"/.exec(page)?.[1];
  assert.ok(script, `no script in ${page}`);
  assert.equal((await fetch(new URL(script, url))).status, 200);
}

/** Copies what a clone would hold, with the edits that are not committed yet. */
export function copySources(target) {
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const files = execFileSync("git", listing, { cwd: PROJECT, encoding: "utf8" }).split("\0");
  for (const file of files.filter((name) => name && existsSync(join(PROJECT, name)))) {
    cpSync(join(PROJECT, file), join(target, file));
  }
}

/** The PATH of the user's shell: without what `npm run` puts first, the project's own Node among it. */
export const USERS_PATH = process.env.PATH.split(delimiter)
  .filter((folder) => !folder.includes("node_modules"))
  .join(delimiter);

/** Runs a tool with the user's registry and cache, and nothing of the npm script that started the tests. */
export function runAsUser(cwd, command, ...args) {
  const ofScript = /^(NODE|INIT_CWD|npm_(package_.*|lifecycle_.*|.*execpath|config_(.*prefix|allow_scripts)))$/;
  const inherited = Object.entries(process.env).filter(([name]) => !ofScript.test(name));
  const env = { ...Object.fromEntries(inherited), PATH: USERS_PATH };
  return execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();
}

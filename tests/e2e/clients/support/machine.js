import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { mapValues } from "es-toolkit";
import { expect, vi } from "vitest";
import { writeTree } from "../../../support/files.js";
import { scratchDir, startPith } from "../../../support/gateway.js";

const CLIENT_BIN = join(import.meta.dirname, "../node_modules/.bin");
const PITH = join(import.meta.dirname, "../../../../bin/pith.js");
const LIMIT_MS = 480_000;

/** A user's machine: a home with the client's settings, a git project, and Pith in front of a mock provider. */
export async function startMachine(client, projectFiles, options) {
  const pith = await startPith({ env: client.env, ...options });
  const project = realpathSync(scratchDir());
  const files = typeof client.files === "function" ? client.files(pith.provider.url) : client.files;
  writeTree(pith.home, files);
  writeTree(project, projectFiles);
  const env = {
    PATH: [CLIENT_BIN, dirname(process.execPath), "/usr/bin", "/bin"].join(":"),
    HOME: pith.home,
    TMPDIR: scratchDir(),
    PITH_DATA_DIR: pith.dataDir,
    ...client.env,
  };
  execFileSync("git", ["init", "--quiet"], { cwd: project, env });

  async function attempt(command, ...args) {
    const child = spawn(command, args, { cwd: project, env, stdio: ["ignore", "pipe", "pipe"], timeout: LIMIT_MS });
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
    return { stdout, stderr, code };
  }

  /** Runs a command that must succeed, and resolves to what it printed. */
  async function run(command, ...args) {
    const { stdout, stderr, code } = await attempt(command, ...args);
    expect(code, `${command} failed:\n${stdout}\n${stderr}`).toBe(0);
    return stdout;
  }

  // A failed install must not fall through to a client elsewhere on the PATH.
  const [program] = client.command();
  expect(existsSync(join(CLIENT_BIN, program)), `${program} is not installed`).toBe(true);
  return {
    pith,
    project,
    env,
    files,
    attempt,
    run,
    runClient: (model) => run(...client.command(model)),
    resumeClient: () => run(...client.resume()),
    runPith: (...args) => run(process.execPath, PITH, ...args),
    /** Waits for it, since a request is counted after its answer has gone. */
    lastRecordOf: ({ turns }) =>
      vi.waitUntil(
        async () => {
          const { requests } = await pith.client.call("listRequests", { query: {} });
          return requests.length >= turns.length && requests[0];
        },
        { timeout: LIMIT_MS },
      ),
    settings: () => mapValues(files, (_, name) => readFileSync(join(pith.home, name), "utf8")),
  };
}

import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished } from "vitest";
import { scratchDir, startPith } from "../support/gateway.js";
import { exampleOf } from "../support/manual.js";
import { startProvider } from "../support/provider.js";
import { FROM_SOURCE } from "../support/served.js";

/** Someone who follows one example, with a gateway running, a scratch home and a project folder to work in. */
export async function readerOf(page, fragment) {
  const pith = await startPith();
  const local = await startProvider();
  onTestFinished(local.close);
  const [bin, folder] = [scratchDir(), realpathSync(scratchDir())];
  mkdirSync(join(folder, ".git"));
  const program = (name, script) => writeFileSync(join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  program("pith", `exec "${process.execPath}" "${FROM_SOURCE}" "$@"`);
  const env = {
    PATH: bin + delimiter + process.env.PATH,
    HOME: pith.home,
    PITH_DATA_DIR: pith.dataDir,
    PITH_PORT: `${pith.port}`,
    PITH_ANTHROPIC_URL: pith.provider.url,
    PITH_OPENAI_URL: `${pith.provider.url}/v1`,
    PITH_GEMINI_URL: pith.provider.url,
  };

  /** The manual's addresses become the test's own, and no other may be left. */
  function aimed(line) {
    const standIns = { 20128: `127.0.0.1:${pith.port}`, 11434: new URL(local.url).host };
    const own = line.replace(/(?:localhost|127\.0\.0\.1):(20128|11434)\b/g, (_, port) => standIns[port]);
    const rest = Object.values(standIns).reduce(
      (text, host) => text.replaceAll(new RegExp(`(http://)?${host}`, "g"), ""),
      own,
    );
    if (/\w:\/\/|localhost|127\.0\.0\.1/.test(rest)) throw new Error(`No mock stands in for an address in: ${line}`);
    return own;
  }

  /** Runs a command line, which must succeed. */
  async function shell(line, variables) {
    const script = `set -eo pipefail\n${exampleOf("api", "TOKEN=")}\n${line}`;
    return (await promisify(execFile)("bash", ["-c", script], { cwd: folder, env: { ...env, ...variables } })).stdout;
  }

  const text = exampleOf(page, fragment);
  return {
    pith,
    /** The mock that stands in for a model server on this computer. */
    local,
    folder,
    /** The example as it stands on the page. */
    text,
    /** Puts a shell script on the PATH. */
    program,
    shell,
    /** Runs the example as a command, to its output. */
    run: ({ flags = "", variables } = {}) => shell(`${aimed(text)} ${flags}`, variables),
    /** Runs other commands of the page that it builds on. */
    async after(...others) {
      for (const other of others) await shell(aimed(exampleOf(page, other)));
    },
  };
}

/** For an example that needs a registry or a display: a slower suite takes it from the page. */
export const runsIn = (spec, page, fragment) => () =>
  expect(readFileSync(new URL(`../e2e/${spec}`, import.meta.url), "utf8")).toContain(
    `exampleOf("${page}", "${fragment}")`,
  );

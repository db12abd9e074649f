import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";

const ENTRY = join(import.meta.dirname, "../../src/main/cli/index.ts");

/** Runs the `pith` command with only the variables given. `json` is its output, parsed. */
export async function runCommand(args, { env, cwd, input = "" } = {}) {
  const child = spawn(process.execPath, [ENTRY, ...args], { cwd, env: { ...env } });
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  return {
    code,
    stdout,
    stderr,
    get json() {
      return JSON.parse(stdout);
    },
  };
}

/** The command as the user of this gateway would run it, whether the gateway is up or not. */
export const commandFor =
  ({ home, dataDir, provider }, env, cwd) =>
  (...args) =>
    runCommand(args, {
      cwd,
      env: {
        HOME: home,
        USERPROFILE: home,
        PITH_DATA_DIR: dataDir,
        PITH_ANTHROPIC_URL: provider.url,
        PITH_OPENAI_URL: `${provider.url}/v1`,
        PITH_GEMINI_URL: provider.url,
        ...env,
      },
    });

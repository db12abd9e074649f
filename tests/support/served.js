import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { readToken } from "../../src/main/data-dir.ts";
import { createClient } from "../../src/shared/api/client.ts";

const ROOT = join(import.meta.dirname, "../..");
export const FROM_SOURCE = join(ROOT, "src/main/cli/index.ts");
export const BUILT = join(ROOT, "out/main/cli.cjs");

/** Runs a server until it prints its URL. `kill` gives it no chance to clean up. */
export async function spawnServer([program, ...args], env = {}) {
  const child = spawn(program, args, { env, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const lines = createInterface({ input: child.stdout });
  const url = await new Promise((resolve, reject) => {
    exited.then(([code]) => reject(new Error(`The server ended with ${code} before it listened.`)));
    lines.on("line", (line) => line.includes("listening on") && resolve(line.split(" ").at(-1)));
  });
  lines
    .removeAllListeners("line")
    .on("line", (line) => line.endsWith('"msg":"request"}') && lines.emit("record", line));
  const end = (signal) => () => {
    child.kill(signal);
    return exited;
  };
  return { url, lines, exited, pid: child.pid, stop: end("SIGTERM"), interrupt: end("SIGINT"), kill: end("SIGKILL") };
}

/** `pith serve` in a process of its own, with all its files under `root`. With `fileBlocks` no file can grow past that. */
export async function servePith(root, providerUrl, { entry = FROM_SOURCE, fileBlocks, nodeFlags = [] } = {}) {
  const dataDir = join(root, "data");
  const limited = fileBlocks === undefined ? [] : ["/bin/sh", "-c", `ulimit -f ${fileBlocks}; exec "$@"`, "sh"];
  const server = await spawnServer([...limited, process.execPath, ...nodeFlags, entry, "serve", "--port", "0"], {
    HOME: root,
    USERPROFILE: root,
    PITH_DATA_DIR: dataDir,
    PITH_ANTHROPIC_URL: providerUrl,
    PITH_OPENAI_URL: `${providerUrl}/v1`,
    PITH_GEMINI_URL: providerUrl,
  });
  const client = createClient({ url: server.url, token: readToken(dataDir) });
  const nextRecord = () => once(server.lines, "record");
  return { ...server, dataDir, client, nextRecord, configure: (body) => client.call("putSettings", { body }) };
}

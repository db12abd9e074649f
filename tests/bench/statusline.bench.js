// Claude Code starts the status line after every message.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { median } from "es-toolkit";
import { onRig } from "./support/rig.js";

const ENTRY = join(import.meta.dirname, "../../bin/pith.js");
const SESSION = "6f1c2a9e-3b7d-4c58-9a10-2e8f5d4b7c61";
const RUNS = 41;

async function timed(args, env) {
  const start = performance.now();
  const running = promisify(execFile)(process.execPath, args, { env });
  running.child.stdin.on("error", () => {}).end(JSON.stringify({ session_id: SESSION }));
  const { stdout } = await running;
  return { ms: performance.now() - start, stdout };
}

export default () =>
  onRig(async ({ root, startPith }) => {
    const pith = await startPith("statusline");
    const recorded = pith.nextRecord();
    const body = JSON.stringify({ model: "claude-sonnet-4-5", messages: [{ role: "user", content: "Hello" }] });
    const headers = { "x-claude-code-session-id": SESSION };
    await (await fetch(`${pith.url}/agent/claude-code/v1/messages`, { method: "POST", headers, body })).text();
    await recorded;

    const [bare, line] = [[], []];
    for (let run = 0; run < RUNS; run++) {
      bare.push((await timed(["-e", "0"], { HOME: root })).ms);
      const { ms, stdout } = await timed([ENTRY, "statusline", "--port", new URL(pith.url).port], { HOME: root });
      if (!stdout.startsWith("Pith: spent")) throw new Error("An empty line is no measure of the status line.");
      line.push(ms);
    }
    return [
      { name: "a bare Node starts in", value: median(bare), unit: "ms" },
      { name: "`pith statusline`, against a bare Node", value: median(line) / median(bare), unit: "x", atMost: 2 },
    ];
  });

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { Agent, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { plainReply, startProvider } from "../../support/provider.js";
import { BUILT, servePith, spawnServer } from "../../support/served.js";

export const residentMb = ({ pid }) => Number(execFileSync("ps", ["-o", "rss=", "-p", `${pid}`])) / 1024;

/** Runs `measure` with a mock provider and the means to start the built gateway, and then stops everything. */
export async function onRig(measure) {
  const root = mkdtempSync(join(tmpdir(), "pith-bench-"));
  const agent = new Agent({ keepAlive: true });
  const servers = [];
  const kept = async (starting) => servers[servers.push(await starting) - 1];
  let arrivedAt;
  const provider = await startProvider(({ url }) => {
    arrivedAt = performance.now();
    provider.requests.length = 0;
    return plainReply(url);
  });

  /** Milliseconds from sending to the provider's receipt. A gateway then gets time to record, as a model would give it. */
  async function delayOf(server, { path, bytes }) {
    const recorded = server.nextRecord?.();
    const start = performance.now();
    const [response] = await once(request(server.url + path, { method: "POST", agent }).end(bytes), "response");
    const reply = await buffer(response);
    if (response.statusCode !== 200) throw new Error(`${response.statusCode}: ${reply}`);
    const [record] = (await recorded) ?? [];
    if (record?.includes("the pipeline was stopped")) throw new Error("A time-out is no measure of the pipeline.");
    await sleep(1);
    return arrivedAt - start;
  }

  function startPith(name, options) {
    mkdirSync(join(root, name), { recursive: true });
    return kept(servePith(join(root, name), provider.url, { entry: BUILT, ...options }));
  }
  const startRelay = () => kept(spawnServer([process.execPath, join(import.meta.dirname, "relay.js"), provider.url]));
  try {
    return await measure({ root, provider, startPith, startRelay, delayOf });
  } finally {
    agent.destroy();
    await Promise.all(servers.map((server) => server.kill()));
    provider.close();
    rmSync(root, { recursive: true, force: true });
  }
}

import { Worker } from "node:worker_threads";
import { findGateway } from "../../data-dir.ts";
import type { HostOrder, HostReport } from "../../gateway/host-worker.ts";
import { SMALL_NURSERY, workerPath } from "../../paths.ts";

const CLOSE_MS = 5000;

export interface HostedGateway {
  url: string;
  port: number;
  token: string;
  /** Lets the gateway close, which restores the agents' settings, and ends it if that takes too long. */
  stop(): Promise<void>;
}

/** Runs the gateway on a worker thread. `onDeath` is called when it ends without having been stopped. */
export async function hostGateway(
  order: HostOrder,
  env: NodeJS.ProcessEnv,
  onDeath: (cause: string) => void,
): Promise<HostedGateway> {
  const worker = new Worker(workerPath("gateway/host-worker"), {
    workerData: order,
    env,
    resourceLimits: SMALL_NURSERY,
  });
  let cause = "it ended by itself";
  let stopping = false;
  worker.on("error", (error: Error) => {
    cause = error.message;
  });
  const ended = new Promise((resolve) => worker.once("exit", resolve));
  const report = await Promise.race([
    new Promise<HostReport>((resolve) => worker.once("message", resolve)),
    ended.then(() => ({ problem: `The gateway could not start (${cause}). Install Pith again.` })),
  ]);
  if ("problem" in report) {
    await worker.terminate();
    throw new Error(report.problem);
  }
  void ended.then(() => stopping || onDeath(cause));
  return {
    ...report,
    async stop() {
      stopping = true;
      worker.postMessage("close");
      const deadline = setTimeout(() => worker.terminate(), CLOSE_MS);
      await ended;
      clearTimeout(deadline);
    },
  };
}

/** A gateway that died, or never started, has not restored the agents' settings itself. */
export async function restoreStrandedAgents(dataDir: string, env: NodeJS.ProcessEnv): Promise<void> {
  if (await findGateway(dataDir)) return;
  const { Connections } = await import("../../agents/connections.ts");
  new Connections(dataDir, env).restoreAll();
}

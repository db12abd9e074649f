import { TimeoutError, withTimeout } from "es-toolkit";
import type { Settings } from "../../shared/settings/compression.ts";
import { Workers } from "../workers.ts";
import type { PruneAnswer, PruneCall } from "./prune-worker.ts";

/** A worker that has not answered by now is stuck, and is replaced. */
const STUCK_MS = 180_000;
/** One request can try several rewrites, and must not wait out the time limit for each. */
const REST_MS = 30_000;

type Config = Pick<Settings["ultra"], "modelPath" | "compressionRate" | "modelTimeoutMs">;

/** Ultra's classifier model, on a worker. It is loaded on first use and stays until another is asked for. */
export class ProseModel {
  #current?: { path: string; worker: Workers<PruneCall, PruneAnswer>; restsUntil: number };

  /** Rejects with the cause. A time-out leaves the worker running, so that a slow load is not begun again. */
  async prune(texts: readonly string[], { modelPath, compressionRate, modelTimeoutMs }: Config): Promise<string[]> {
    if (!modelPath) throw new Error("ultra.modelPath is not set");
    const model = this.#modelAt(modelPath);
    if (Date.now() < model.restsUntil) throw new Error("the model took too long a moment ago");
    const deadline = Date.now() + modelTimeoutMs;
    const call = () => model.worker.call({ texts, rate: compressionRate, deadline }, STUCK_MS);
    try {
      return (await withTimeout(call, modelTimeoutMs)).texts;
    } catch (error) {
      if (!(error instanceof TimeoutError) && Date.now() <= deadline) throw error;
      model.restsUntil = Date.now() + REST_MS;
      throw new Error(`the model took over ${modelTimeoutMs} ms`);
    }
  }

  /** Loads the model and prunes `texts`, without the time limit that a request has. */
  run(path: string, texts: readonly string[] = [], rate = 1): Promise<PruneAnswer> {
    return this.#modelAt(path).worker.call({ texts, rate, deadline: Date.now() + STUCK_MS }, STUCK_MS);
  }

  /** Frees the model's memory, unless it is the one at `keptPath`. */
  async unload(keptPath?: string | null): Promise<void> {
    const model = this.#current;
    if (!model || model.path === keptPath) return;
    this.#current = undefined;
    await model.worker.close();
  }

  #modelAt(path: string) {
    void this.unload(path);
    this.#current ??= {
      path,
      worker: new Workers("slm/prune-worker", { data: path, idleMs: Infinity }),
      restsUntil: 0,
    };
    return this.#current;
  }
}

import type { ResourceLimits } from "node:worker_threads";
import { Semaphore } from "es-toolkit";
import { Piscina } from "piscina";
import { SMALL_NURSERY, workerPath } from "./paths.ts";

const IDLE_MS = 300_000;

export class TimeoutError extends Error {}

/** Calls the default export of a `*-worker.ts` file. Its threads start when they are needed, and end when idle. */
export class Workers<Input, Output> {
  readonly #pool: Piscina<Input, Output>;
  /** Calls wait here and not in the pool, where waiting would count against their time limit. */
  readonly #free: Semaphore;
  #fault?: Error;
  #closed = false;

  /** `name` is the worker's path under src/main, without the extension. */
  constructor(
    name: string,
    options: { threads?: number; idleMs?: number; heap?: ResourceLimits; data?: unknown } = {},
  ) {
    const { threads = 1, idleMs = IDLE_MS, heap, data } = options;
    this.#free = new Semaphore(threads);
    this.#pool = new Piscina({
      filename: workerPath(name),
      workerData: data,
      minThreads: 0,
      maxThreads: threads,
      idleTimeout: idleMs,
      recordTiming: false,
      resourceLimits: { ...SMALL_NURSERY, ...heap },
      // A thread that waits on an atomic runs no timer, and so none of V8's collections for idle times.
      atomics: "disabled",
    });
    // A thread that fails to load would leave its call waiting for good.
    this.#pool.on("error", (error) => {
      this.#fault = error;
      void this.#pool.destroy();
    });
  }

  /** A time-out ends the thread of that call alone. */
  async call(input: Input, timeoutMs?: number): Promise<Output> {
    await this.#free.acquire();
    const signal = timeoutMs ? AbortSignal.timeout(timeoutMs) : undefined;
    try {
      if (this.#closed) throw new Error("the worker is closed");
      return await this.#pool.run(input, { signal });
    } catch (error) {
      throw signal?.aborted ? new TimeoutError(`it took over ${timeoutMs} ms`) : (this.#fault ?? error);
    } finally {
      this.#fault = undefined;
      this.#free.release();
    }
  }

  close(): Promise<void> {
    this.#closed = true;
    return this.#pool.destroy();
  }
}

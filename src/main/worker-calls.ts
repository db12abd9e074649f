import { parentPort, Worker, type WorkerOptions } from "node:worker_threads";
import { workerPath } from "./paths.ts";

type Reply<Output> = { output: Output } | { error: string };

/** For a worker that lives long: V8 would let its short-lived garbage take up to 128 MB. */
export const SMALL_NURSERY = { maxYoungGenerationSizeMb: 24 };

export class TimeoutError extends Error {}

/** The worker's side of a WorkerCaller. */
export function answerCalls<Input, Output>(answer: (input: Input) => Output | Promise<Output>): void {
  parentPort?.on("message", async (input: Input) => {
    try {
      parentPort?.postMessage({ output: await answer(input) });
    } catch (error) {
      parentPort?.postMessage({ error: error instanceof Error ? error.message : String(error) });
    }
  });
  parentPort?.postMessage("ready");
}

/** Calls a worker, one call at a time. It starts on first use, and again after a crash or a time-out. */
export class WorkerCaller<Input, Output> {
  readonly #name: string;
  readonly #options: WorkerOptions;
  #worker?: Worker;
  #queue: Promise<unknown> = Promise.resolve();
  #closed = false;

  /** `name` is the worker's path under src/main, without the extension. */
  constructor(name: string, options: WorkerOptions = {}) {
    this.#name = name;
    this.#options = { ...options, resourceLimits: { ...SMALL_NURSERY, ...options.resourceLimits } };
  }

  /** The time limit counts from when the worker takes the call. */
  call(input: Input, timeoutMs?: number): Promise<Output> {
    const result = this.#queue.then(() => this.#run(input, timeoutMs));
    this.#queue = result.then(Boolean, Boolean);
    return result;
  }

  /** Ends the worker once the calls so far are answered. The next call starts a new one. */
  restart(): Promise<void> {
    const ended = this.#queue.then(async () => {
      await this.#worker?.terminate();
      this.#worker = undefined;
    });
    this.#queue = ended;
    return ended;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#worker?.terminate();
  }

  async #run(input: Input, timeoutMs?: number): Promise<Output> {
    if (this.#closed) throw new Error("the worker is closed");
    let reply: Reply<Output>;
    try {
      if (!this.#worker) {
        this.#worker = new Worker(workerPath(this.#name), this.#options);
        // Between calls nothing else listens, and an unheard error would end the process.
        this.#worker.on("error", () => {});
        await nextMessage(this.#worker);
      }
      this.#worker.ref();
      this.#worker.postMessage(input);
      reply = (await nextMessage(this.#worker, timeoutMs)) as Reply<Output>;
      this.#worker.unref();
    } catch (error) {
      void this.#worker?.terminate();
      this.#worker = undefined;
      throw error;
    }
    if ("error" in reply) throw new Error(reply.error);
    return reply.output;
  }
}

function nextMessage(worker: Worker, timeoutMs?: number): Promise<unknown> {
  const { promise, resolve, reject } = Promise.withResolvers<unknown>();
  const onExit = () => reject(new Error("the worker stopped"));
  const timer = timeoutMs && setTimeout(() => reject(new TimeoutError(`it took over ${timeoutMs} ms`)), timeoutMs);
  worker.on("message", resolve).on("error", reject).on("exit", onExit);
  return promise.finally(() => {
    clearTimeout(timer);
    worker.off("message", resolve).off("error", reject).off("exit", onExit);
  });
}

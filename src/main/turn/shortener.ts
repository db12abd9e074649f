import { hash } from "node:crypto";
import { sumBy } from "es-toolkit";
import { LRUCache } from "lru-cache";
import { isCheckpoint, type Job, runJob } from "../compression/run-job.ts";
import type { Outcome } from "../compression/shorten.ts";
import { TimeoutError, WorkerCaller } from "../worker-calls.ts";
import { JobPacker, type PackedJob } from "./job-packing.ts";

/** Up to this much text takes a few milliseconds, which is less than handing it to a worker would. */
const INLINE_CHARS = 200_000;
/** Prose rules cost about ten times as much for each character. */
const PROSE_WEIGHT = 10;
const BASE_TIMEOUT_MS = 5000;
const CHARS_PER_EXTRA_MS = 500;

/** Runs the pipeline where it cannot stall the streams being relayed. */
export class Shortener {
  readonly #worker = new WorkerCaller<PackedJob, Outcome[] | undefined>("turn/shorten-worker");
  readonly #packer = new JobPacker();
  /** A client that retries must not wait for the same time-out again. */
  readonly #tooSlow = new LRUCache<string, string>({ max: 100, ttl: 600_000 });

  async run(job: Job): Promise<Outcome[]> {
    const worked = isCheckpoint(job) ? job.prompt : job.indexes.flatMap((index) => job.prompt[index] ?? []);
    const texts = worked.map(({ item }) => item.text);
    const proseWeight = job.catalog.packs.length ? PROSE_WEIGHT : 1;
    const chars = sumBy(worked, ({ item: { role, text } }) => text.length * (role === "tool" ? 1 : proseWeight));
    const patterns = usersPatterns(job);
    if (!job.pipeline.length || (chars <= INLINE_CHARS && !patterns.length)) return runJob(job);

    const key = () => hash("sha256", [JSON.stringify(job.pipeline), ...patterns, ...texts].join("\0"));
    let cause = this.#tooSlow.size ? this.#tooSlow.get(key()) : undefined;
    try {
      if (!cause) return await this.#onWorker(job, Math.round(BASE_TIMEOUT_MS + chars / CHARS_PER_EXTRA_MS));
    } catch (error) {
      cause = (error as Error).message;
      if (error instanceof TimeoutError) this.#tooSlow.set(key(), cause);
    }
    const skips = [{ step: "all", reason: `the pipeline was stopped: ${cause}` }];
    return job.indexes.map((index) => ({ index, skips }));
  }

  async #onWorker(job: Job, timeoutMs: number): Promise<Outcome[]> {
    const call = (whole: boolean) => this.#worker.call(this.#packer.pack(job, { whole }), timeoutMs);
    return (await call(false)) ?? ((await call(true)) as Outcome[]);
  }

  /** Drops the conversations that the worker holds. */
  erase(): Promise<void> {
    return this.#worker.restart();
  }

  close(): Promise<void> {
    return this.#worker.close();
  }
}

const usersPatterns = ({ catalog: { filters, packs } }: Job) =>
  [...filters, ...packs].flatMap(({ source, digest }) => (source === "builtin" ? [] : [digest]));

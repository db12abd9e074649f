import { hash } from "node:crypto";
import { sumBy } from "es-toolkit";
import { LRUCache } from "lru-cache";
import { isCheckpoint, type Job, runJob } from "../compression/run-job.ts";
import { type Outcome, type ShortenJob, type StepCall, shortening } from "../compression/shorten.ts";
import { isUsers, type Rewrite } from "../compression/step.ts";
import { TimeoutError, Workers } from "../workers.ts";

/** Up to this much text takes a few milliseconds, which is less than handing it to a worker would. */
const INLINE_CHARS = 200_000;
/** Prose rules cost about ten times as much for each character. */
const PROSE_WEIGHT = 10;
const BASE_TIMEOUT_MS = 5000;
const CHARS_PER_EXTRA_MS = 500;

/**
 * Runs the pipeline where it cannot stall the streams being relayed. Of a small job, only the steps that run users'
 * patterns leave this thread, and they never wait behind a large job, which leaves whole.
 */
export class Shortener {
  readonly #steps = new Workers<StepCall, Rewrite | undefined>("turn/shorten-worker", { threads: 4 });
  readonly #jobs = new Workers<Job, Outcome[]>("turn/shorten-worker", { threads: 4, idleMs: 10_000 });
  /** A client that retries must not wait for the same time-out again. */
  readonly #tooSlow = new LRUCache<string, string>({ max: 100, ttl: 600_000 });

  async run(job: Job): Promise<Outcome[]> {
    const worked = isCheckpoint(job) ? job.prompt : job.indexes.flatMap((index) => job.prompt[index] ?? []);
    const proseWeight = job.catalog.packs.length ? PROSE_WEIGHT : 1;
    const chars = sumBy(worked, ({ item: { role, text } }) => text.length * (role === "tool" ? 1 : proseWeight));
    const patterns = [...job.catalog.filters, ...job.catalog.packs].filter(isUsers).map(({ digest }) => digest);
    if (!job.pipeline.length || (chars <= INLINE_CHARS && !patterns.length)) return runJob(job);

    const key = () =>
      hash("sha256", [JSON.stringify(job.pipeline), ...patterns, ...worked.map(({ item }) => item.text)].join("\0"));
    const timeoutMs = Math.round(BASE_TIMEOUT_MS + chars / CHARS_PER_EXTRA_MS);
    const isSmall = chars <= INLINE_CHARS && !isCheckpoint(job);
    let cause = this.#tooSlow.size ? this.#tooSlow.get(key()) : undefined;
    try {
      if (!cause) return await (isSmall ? this.#stepByStep(job, timeoutMs) : this.#jobs.call(job, timeoutMs));
    } catch (error) {
      cause = (error as Error).message;
      if (error instanceof TimeoutError) this.#tooSlow.set(key(), cause);
    }
    const skips = [{ step: "all", reason: `the pipeline was stopped: ${cause}` }];
    return job.indexes.map((index) => ({ index, skips }));
  }

  async #stepByStep(job: ShortenJob, timeoutMs: number): Promise<Outcome[]> {
    const catalog = { filters: job.catalog.filters.filter(isUsers), packs: job.catalog.packs.filter(isUsers) };
    const run = shortening(job);
    let next = run.next();
    while (!next.done) {
      const { technique, passage, context } = next.value;
      const alone = { ...context, catalog, earlier: context.earlier.slice(-1) };
      try {
        next = run.next(await this.#steps.call({ technique, passage, context: alone }, timeoutMs));
      } catch (error) {
        if (error instanceof TimeoutError) throw error;
        next = run.throw(error);
      }
    }
    return next.value.outcomes;
  }

  async close(): Promise<void> {
    await Promise.all([this.#steps.close(), this.#jobs.close()]);
  }
}

import { type Outcome, type ShortenJob, shorten } from "../compression/shorten.ts";
import { WorkerCaller } from "../worker-calls.ts";

/** Up to this much new text takes a few milliseconds, which is less than handing it to a worker would. */
const INLINE_CHARS = 200_000;
const BASE_TIMEOUT_MS = 5000;
const CHARS_PER_EXTRA_MS = 500;

/** Runs the pipeline where it cannot stall the streams being relayed. */
export class Shortener {
  readonly #worker = new WorkerCaller<ShortenJob, Outcome[]>("gateway/shorten-worker");

  async run(job: ShortenJob): Promise<Outcome[]> {
    const chars = job.indexes.reduce((sum, index) => sum + (job.prompt[index]?.segment.text.length ?? 0), 0);
    if (!job.pipeline.length || (chars <= INLINE_CHARS && !hasUsersPatterns(job))) return shorten(job).outcomes;
    try {
      return await this.#worker.call(job, Math.round(BASE_TIMEOUT_MS + chars / CHARS_PER_EXTRA_MS));
    } catch (error) {
      const skips = [{ step: "all", reason: `the pipeline was stopped: ${(error as Error).message}` }];
      return job.indexes.map((index) => ({ index, skips }));
    }
  }

  close(): Promise<void> {
    return this.#worker.close();
  }
}

const hasUsersPatterns = ({ catalog }: ShortenJob) =>
  catalog.packs.some(({ source }) => source !== "builtin") ||
  catalog.filters.some(({ source }) => source !== "builtin");

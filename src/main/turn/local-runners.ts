import { Measurer } from "../accounting/measure.ts";
import { countTokens } from "../accounting/tokenizer.ts";
import { runJob } from "../compression/run-job.ts";
import type { Runners } from "./turn.ts";

/** Runners on the caller's own thread, for a host that relays no streams. */
export const localRunners = (): Runners => ({
  measurer: new Measurer(async (texts) => texts.map(countTokens)),
  shorten: async (job) => runJob(job),
});

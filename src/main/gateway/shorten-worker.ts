import { type ShortenJob, shorten } from "../compression/shorten.ts";
import { answerCalls } from "../worker-calls.ts";

answerCalls((job: ShortenJob) => shorten(job).outcomes);

import { type CheckpointJob, checkpoint } from "./aging/checkpoint.ts";
import { type Outcome, type ShortenJob, shorten } from "./shorten.ts";

export type Job = ShortenJob | CheckpointJob;

export const isCheckpoint = (job: Job): job is CheckpointJob => "level" in job;

export const runJob = (job: Job): Outcome[] => (isCheckpoint(job) ? checkpoint(job) : shorten(job).outcomes);

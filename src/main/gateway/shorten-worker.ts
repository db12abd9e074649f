import { runJob } from "../compression/run-job.ts";
import { answerCalls } from "../worker-calls.ts";

answerCalls(runJob);

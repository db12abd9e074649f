import { runJob } from "../compression/run-job.ts";
import { answerCalls } from "../worker-calls.ts";
import { JobUnpacker, type PackedJob } from "./job-packing.ts";

const unpacker = new JobUnpacker();

answerCalls((packed: PackedJob) => {
  const job = unpacker.unpack(packed);
  return job && runJob(job);
});

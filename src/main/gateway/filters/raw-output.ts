import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { ApiError } from "../../../shared/api/errors.ts";
import { filterEndpoints as endpoints } from "../../../shared/api/filters.ts";
import type { RawOutputPointer } from "../../../shared/record.ts";
import type { RtkConfig } from "../../../shared/settings/rtk.ts";
import { WorkerCaller } from "../../worker-calls.ts";
import type { Core } from "../core.ts";
import { type RawOutputJob, rawOutputFile } from "./raw-output-files.ts";

type Retention = RtkConfig["rawOutputRetention"];

export interface RawOutput {
  /** Keeps the originals of results that were shortened. A failure to write is logged, not thrown. */
  keep(results: RawOutputJob["results"], retention: Retention): Promise<RawOutputPointer[]>;
}

export function mountRawOutput({ api, dataDir, hooks, log, settings }: Core): RawOutput {
  const folder = join(dataDir, "rtk", "raw-output");
  const worker = new WorkerCaller<RawOutputJob, RawOutputPointer[]>("gateway/filters/raw-output-worker");
  let writing: Promise<unknown> | undefined;

  function write(results: RawOutputJob["results"], rawOutputRetention: Retention): Promise<RawOutputPointer[]> {
    const config = { ...settings.compression.rtkConfig, rawOutputRetention };
    const pointers = worker.call({ folder, config, results }).catch((error) => {
      log.warn({ err: error }, "Raw output could not be kept");
      return [];
    });
    writing = pointers;
    return pointers;
  }

  api.serve(endpoints.getRawOutput, ({ params: { id } }) =>
    readFile(rawOutputFile(folder, id), "utf8").catch(() => {
      throw new ApiError(404, `There is no raw output with the id ${id}. It may have expired.`);
    }),
  );
  hooks.sweep.push(async () => {
    if (existsSync(folder)) await write([], "never");
  });
  hooks.erase.push(async () => {
    await writing;
    await rm(folder, { recursive: true, force: true });
  });
  hooks.close.push(() => worker.close());

  return {
    keep: async (results, retention) => (retention === "never" || !results.length ? [] : write(results, retention)),
  };
}

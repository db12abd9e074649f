import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { ApiError } from "../../shared/api/errors.ts";
import type { RawOutputPointer } from "../../shared/record.ts";
import type { Environment } from "../environment.ts";
import { Workers } from "../workers.ts";
import { type RawOutputJob, rawOutputFile } from "./raw-output-files.ts";

export type RawOutput = ReturnType<typeof rawOutputIn>;

/** The originals of shortened results, kept on disk if the user has asked for that. */
export function rawOutputIn(
  { dataDir, log, settings }: Pick<Environment, "dataDir" | "log" | "settings">,
  clock: { now(): number },
) {
  const folder = join(dataDir, "rtk", "raw-output");
  const worker = new Workers<RawOutputJob, RawOutputPointer[]>("records/raw-output-worker");
  let writing = Promise.resolve<RawOutputPointer[]>([]);

  function write(results: RawOutputJob["results"]): Promise<RawOutputPointer[]> {
    writing = worker
      .call({ folder, config: settings.compression.rtkConfig, results, now: clock.now() })
      .catch((error) => {
        log.warn({ err: error }, "Raw output could not be kept");
        return [];
      });
    return writing;
  }

  return {
    /** A failure to write is logged, not thrown. */
    keep: async (results: RawOutputJob["results"]) =>
      settings.compression.rtkConfig.rawOutputRetention === "never" || !results.length ? [] : write(results),
    read: (id: string) =>
      readFile(rawOutputFile(folder, id), "utf8").catch(() => {
        throw new ApiError(404, `There is no raw output with the id ${id}. It may have expired.`);
      }),
    sweep: () => existsSync(folder) && write([]),
    erase: () => writing.then(() => rm(folder, { recursive: true, force: true })),
    close: () => worker.close(),
  };
}

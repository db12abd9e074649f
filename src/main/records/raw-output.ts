import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { ApiError } from "../../shared/api/errors.ts";
import type { RawOutputPointer } from "../../shared/record.ts";
import type { RtkConfig } from "../../shared/settings/rtk.ts";
import type { Environment } from "../environment.ts";
import { Workers } from "../workers.ts";
import { type RawOutputJob, rawOutputFile } from "./raw-output-files.ts";

type Retention = RtkConfig["rawOutputRetention"];
export type RawOutput = ReturnType<typeof rawOutputIn>;

/** The originals of shortened results, kept on disk if the user has asked for that. */
export function rawOutputIn({ dataDir, log, settings }: Pick<Environment, "dataDir" | "log" | "settings">) {
  const folder = join(dataDir, "rtk", "raw-output");
  const worker = new Workers<RawOutputJob, RawOutputPointer[]>("records/raw-output-worker");
  let writing = Promise.resolve<RawOutputPointer[]>([]);

  function write(results: RawOutputJob["results"], rawOutputRetention: Retention): Promise<RawOutputPointer[]> {
    const config = { ...settings.compression.rtkConfig, rawOutputRetention };
    writing = worker.call({ folder, config, results }).catch((error) => {
      log.warn({ err: error }, "Raw output could not be kept");
      return [];
    });
    return writing;
  }

  return {
    /** A failure to write is logged, not thrown. */
    keep: async (results: RawOutputJob["results"], retention = settings.compression.rtkConfig.rawOutputRetention) =>
      retention === "never" || !results.length ? [] : write(results, retention),
    read: (id: string) =>
      readFile(rawOutputFile(folder, id), "utf8").catch(() => {
        throw new ApiError(404, `There is no raw output with the id ${id}. It may have expired.`);
      }),
    sweep: () => existsSync(folder) && write([], "never"),
    erase: () => writing.then(() => rm(folder, { recursive: true, force: true })),
    close: () => worker.close(),
  };
}

import { basename } from "node:path";
import { sumBy } from "es-toolkit";
import type { AuditProgress, AuditReport } from "../../shared/api/audit.ts";
import { notesOnSkipped } from "../../shared/audit-notes.ts";
import { percent } from "../accounting/breakdown.ts";
import type { Env } from "../agents/connector.ts";
import { findTranscripts, transcriptFolders } from "../agents/transcripts/find.ts";
import { Workers } from "../workers.ts";
import type { FileAudit } from "./audit-worker.ts";
import type { Setup } from "./replay.ts";
import { reportOf, type Sources } from "./report.ts";
import { addTally, emptyTally } from "./tally.ts";

const FILE_TIMEOUT_MS = 600_000;
/** An outsize file then ends the worker, and not the process. */
const WORKER_HEAP_MB = 2048;

export interface AuditRequest {
  setup: Setup;
  env: Env;
  /** Where the records are of the calls that went through Pith. */
  dataDir?: string;
  /** A file or folder, in place of the agents' own. */
  path?: string;
  /** How many of the newest files are read. */
  limit: number;
  signal?: AbortSignal;
  onProgress(progress: AuditProgress): void;
}

/** Replays transcripts on a worker, a file at a time. Rejects if they hold no model call. */
export async function runAudit(request: AuditRequest): Promise<AuditReport> {
  const { setup, env, dataDir, path, limit, signal, onProgress } = request;
  const places = path ? [path] : transcriptFolders(env);
  const found = await findTranscripts(env, path);
  const files = found.slice(0, limit);
  const worker = new Workers<string, FileAudit>("audit/audit-worker", {
    data: { setup, dataDir },
    heap: { maxOldGenerationSizeMb: WORKER_HEAP_MB },
  });
  signal?.addEventListener("abort", () => worker.close());

  const tally = emptyTally();
  const failures: Sources["failures"] = [];
  const allBytes = sumBy(files, ({ bytes }) => bytes);
  let bytesDone = 0;
  try {
    for (const [filesDone, file] of files.entries()) {
      signal?.throwIfAborted();
      onProgress({ filesDone, files: files.length, percent: percent(bytesDone, allBytes) });
      const { tally: own, failure } = await worker
        .call(file.path, FILE_TIMEOUT_MS)
        .catch((error: Error) => ({ tally: emptyTally(), failure: error.message }));
      addTally(tally, own);
      if (failure) failures.push({ file: basename(file.path), cause: failure });
      bytesDone += file.bytes;
    }
  } finally {
    await worker.close();
  }
  signal?.throwIfAborted();

  const report = reportOf(tally, { places, files: files.length, olderFiles: found.length - files.length, failures });
  if (report.calls) return report;
  const nothing = `No transcript with a model call was found in ${places.join(", ")}.`;
  throw new Error([nothing, ...notesOnSkipped(report)].join(" "));
}

import { isAbsolute } from "node:path";
import type { AuditProgress, AuditReport, AuditState } from "../../shared/api/audit.ts";
import { ApiError } from "../../shared/api/errors.ts";
import { transcriptFolders } from "../agents/transcripts/find.ts";
import type { Catalogs } from "../catalog/catalogs.ts";
import type { Environment } from "../environment.ts";
import type { Combos } from "../plan/combos.ts";
import { Documents } from "../store/documents.ts";
import { runAudit } from "./run-audit.ts";

const LAST = "last";

interface Run {
  progress: AuditProgress;
  stopper: AbortController;
}

/** The audit that is running, and the last report. */
export function auditsOf(
  { db, env, events, settings }: Pick<Environment, "db" | "env" | "events" | "settings">,
  catalogs: Catalogs,
  combos: Combos,
) {
  const reports = new Documents<AuditReport>(db, "audit");
  let current: Run | undefined;
  let problem: string | null = null;

  const state = (): AuditState => ({
    folders: transcriptFolders(env),
    running: current?.progress ?? null,
    problem,
    report: reports.get(LAST) ?? null,
  });

  function stop(): void {
    current?.stopper.abort();
    current = undefined;
    events.changed("audit");
  }

  async function audit(run: Run, wanted: { path?: string; limit: number }): Promise<void> {
    const { signal } = run.stopper;
    function onProgress(progress: AuditProgress) {
      run.progress = progress;
      events.changed("audit");
    }
    try {
      const catalog = await catalogs.all();
      const setup = { settings: settings.compression, prices: settings.gateway.prices, catalog, combos: combos.all() };
      reports.set(LAST, await runAudit({ ...wanted, setup, env, signal, onProgress }));
    } catch (error) {
      if (signal.aborted) return;
      problem = (error as Error).message;
    }
    current = undefined;
    events.changed("audit");
  }

  return {
    state,
    start(wanted: { path?: string; limit: number }): AuditState {
      if (current) throw new ApiError(409, "An audit is running. Wait for it, or stop it.");
      if (wanted.path && !isAbsolute(wanted.path)) throw new ApiError(400, "Give the full path of the file or folder.");
      problem = null;
      current = { progress: { filesDone: 0, files: 0, percent: 0 }, stopper: new AbortController() };
      void audit(current, wanted);
      events.changed("audit");
      return state();
    },
    stop(): AuditState {
      if (current) problem = "The audit was stopped.";
      stop();
      return state();
    },
    erase(): void {
      reports.delete(LAST);
      stop();
    },
  };
}

import { isAbsolute, join } from "node:path";
import type { AuditProgress, AuditReport, AuditState } from "../../shared/api/audit.ts";
import { ApiError } from "../../shared/api/errors.ts";
import { homeOf } from "../agents/connector.ts";
import { transcriptFolders } from "../agents/transcripts/find.ts";
import type { Catalogs } from "../catalog/catalogs.ts";
import type { Environment } from "../environment.ts";
import type { Combos } from "../plan/combos.ts";
import { Documents } from "../store/documents.ts";
import { runAudit } from "./run-audit.ts";

const LAST = "last";

type Wanted = NonNullable<AuditState["wanted"]>;

interface Run {
  progress: AuditProgress;
  stopper: AbortController;
}

/** The audit that is running, and the last report. */
export function auditsOf(
  { db, dataDir, env, events, settings }: Pick<Environment, "db" | "dataDir" | "env" | "events" | "settings">,
  catalogs: Catalogs,
  combos: Combos,
) {
  const reports = new Documents<AuditReport>(db, "audit");
  const requests = new Documents<Wanted>(db, "audit-request");
  let current: Run | undefined;
  let problem: string | null = null;

  const state = (): AuditState => ({
    folders: transcriptFolders(env),
    wanted: requests.get(LAST) ?? null,
    running: current?.progress ?? null,
    problem,
    report: reports.get(LAST) ?? null,
  });

  function stop(): void {
    current?.stopper.abort();
    current = undefined;
    events.changed("audit");
  }

  async function audit(run: Run, wanted: Wanted): Promise<void> {
    const { signal } = run.stopper;
    function onProgress(progress: AuditProgress) {
      run.progress = progress;
      events.changed("audit");
    }
    try {
      const catalog = await catalogs.all();
      const setup = { settings: settings.compression, prices: settings.gateway.prices, catalog, combos: combos.all() };
      reports.set(LAST, await runAudit({ ...wanted, setup, env, dataDir, signal, onProgress }));
    } catch (error) {
      if (signal.aborted) return;
      problem = (error as Error).message;
    }
    current = undefined;
    events.changed("audit");
  }

  return {
    state,
    start(wanted: Wanted): AuditState {
      if (current) throw new ApiError(409, "An audit is running. Wait for it, or stop it.");
      // No shell stands between a form and this path.
      const path =
        wanted.path && /^~($|[\\/])/.test(wanted.path) ? join(homeOf(env), wanted.path.slice(1)) : wanted.path;
      if (path && !isAbsolute(path)) throw new ApiError(400, "Give the full path of the file or folder.");
      requests.set(LAST, wanted);
      problem = null;
      current = { progress: { filesDone: 0, files: 0, percent: 0 }, stopper: new AbortController() };
      void audit(current, { ...wanted, path });
      events.changed("audit");
      return state();
    },
    stop(): AuditState {
      if (current) problem = "The audit was stopped.";
      stop();
      return state();
    },
    erase(): void {
      for (const kept of [reports, requests]) kept.delete(LAST);
      stop();
    },
  };
}

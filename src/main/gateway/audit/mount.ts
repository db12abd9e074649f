import { isAbsolute } from "node:path";
import { type AuditProgress, type AuditReport, type AuditState, auditEndpoints } from "../../../shared/api/audit.ts";
import { ApiError } from "../../../shared/api/errors.ts";
import { transcriptFolders } from "../../agents/transcripts/find.ts";
import { runAudit } from "../../audit/run-audit.ts";
import { Documents } from "../../store/documents.ts";
import type { Core } from "../core.ts";
import type { TurnParts } from "../proxy/turns.ts";

const LAST = "last";

interface Run {
  progress: AuditProgress;
  stopper: AbortController;
}

export function mountAudit(core: Core, { filters, packs, combos }: TurnParts): void {
  const { api, env, events, hooks, settings } = core;
  const reports = new Documents<AuditReport>(core.db, "audit");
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
  }

  async function audit(run: Run, wanted: { path?: string; limit: number }): Promise<void> {
    const { signal } = run.stopper;
    function onProgress(progress: AuditProgress) {
      run.progress = progress;
      events.changed("audit");
    }
    try {
      const catalog = { filters: await filters.inForce(), packs: packs.inForce() };
      const setup = { settings: settings.compression, prices: settings.gateway.prices, catalog, combos: combos.all() };
      reports.set(LAST, await runAudit({ ...wanted, setup, env, signal, onProgress }));
    } catch (error) {
      if (signal.aborted) return;
      problem = (error as Error).message;
    }
    current = undefined;
    events.changed("audit");
  }

  api.serve(auditEndpoints.getAudit, state);
  api.serve(auditEndpoints.startAudit, ({ body }) => {
    if (current) throw new ApiError(409, "An audit is running. Wait for it, or stop it.");
    if (body.path && !isAbsolute(body.path)) throw new ApiError(400, "Give the full path of the file or folder.");
    problem = null;
    current = { progress: { filesDone: 0, files: 0, percent: 0 }, stopper: new AbortController() };
    void audit(current, body);
    events.changed("audit");
    return state();
  });
  api.serve(auditEndpoints.stopAudit, () => {
    if (current) problem = "The audit was stopped.";
    stop();
    events.changed("audit");
    return state();
  });

  hooks.close.push(stop);
  // Before the store is scrubbed.
  hooks.erase.unshift(() => {
    stop();
    reports.delete(LAST);
    events.changed("audit");
  });
}

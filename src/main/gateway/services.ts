import { Measurer } from "../accounting/measure.ts";
import { tokenCounter } from "../accounting/token-counter.ts";
import { rosterOf } from "../agents/roster.ts";
import { auditsOf } from "../audit/audits.ts";
import { Catalogs } from "../catalog/catalogs.ts";
import { BodyParser } from "../dialects/body-parser.ts";
import type { Environment } from "../environment.ts";
import type { Log } from "../log.ts";
import { Combos } from "../plan/combos.ts";
import { adviceOf } from "../records/advice/advice.ts";
import { Archive } from "../records/archive.ts";
import { alertsOf } from "../records/limits/alerts.ts";
import { DailyLimit } from "../records/limits/daily-limit.ts";
import { Quota } from "../records/limits/quota.ts";
import { rawOutputIn } from "../records/raw-output.ts";
import { RecentPrompts } from "../records/recent-prompts.ts";
import { recorderFor } from "../records/recorder.ts";
import { Providers } from "../routing/providers.ts";
import { routerOf } from "../routing/router.ts";
import { RoutingCombos } from "../routing/routing-combos.ts";
import { Upstream } from "../routing/upstream.ts";
import { savedModelOf } from "../slm/saved-model.ts";
import { inSlices } from "../store/long-jobs.ts";
import { emptyTables, scrub } from "../store/scrub.ts";
import { TrustedClock } from "../store/trusted-clock.ts";
import { DAY_MS } from "../time.ts";
import { Rehearsals } from "../turn/rehearsals.ts";
import { SessionFinder } from "../turn/sessions.ts";
import { Shortener } from "../turn/shortener.ts";
import type { Runners } from "../turn/turn.ts";
import { Turns } from "../turn/turns.ts";

export type Services = ReturnType<typeof createServices>;

/** Everything behind the routes, and the order in which it is swept, erased and closed. None of it knows of HTTP. */
export function createServices(host: Environment, logFiles: Log) {
  const { db, dataDir, events, log, settings } = host;
  const clock = new TrustedClock(db);
  const bodies = new BodyParser();
  const counter = tokenCounter();
  const shortener = new Shortener();
  const slm = savedModelOf(host);
  const runners: Runners = {
    measurer: new Measurer(counter.count),
    shorten: (job) => shortener.run(job),
    pruneProse: slm.prune,
  };
  const catalogs = new Catalogs(host);
  const archive = new Archive(db, () => settings.gateway.retention);
  const rawOutput = rawOutputIn(host, clock);
  const prompts = new RecentPrompts();
  const advice = adviceOf(host, { ...runners, sums: archive.sums, audit: () => audits.state().report });
  const recorder = recorderFor(archive, host);
  const sessions = new SessionFinder(db);
  const turnServices = { settings, catalogs, runners, prompts, rawOutput, log, recorder, sessions, advice };
  const turns = new Turns(db, turnServices);
  const { ledger } = turns;
  const rehearsals = new Rehearsals(turnServices);
  const routing = new RoutingCombos(db);
  const combos = new Combos(db, () => routing.all());
  const providers = new Providers(host);
  const quota = new Quota(db);
  const dailyLimit = new DailyLimit(host);
  const alerts = alertsOf(db, quota, dailyLimit);
  const agents = rosterOf(host);
  const audits = auditsOf(host, catalogs, combos);

  /** One step's failure does not stop the others. */
  async function eachOf(moment: string, steps: (() => unknown)[]): Promise<void> {
    for (const step of steps) {
      try {
        await step();
      } catch (err) {
        log.warn({ err }, `A step failed at "${moment}"`);
      }
    }
  }

  function sweep(): Promise<void> {
    const { ledgerDays, ledgerMegabytes } = settings.gateway.retention;
    return eachOf("sweep", [
      () => clock.tick(),
      () => inSlices(db, ledger.pruning(clock.now() - ledgerDays * DAY_MS, ledgerMegabytes * 2 ** 20)),
      () => rehearsals.sweep(clock.now()),
      () => rawOutput.sweep(),
      () => quota.sweep(clock.now()),
      () => archive.sweep(clock.now()),
      () => advice.sweep(clock.now()),
    ]);
  }

  /** Throws, since the user must learn that something was not erased. */
  async function erase(): Promise<void> {
    try {
      emptyTables(db);
      // With no pause between them, so that a request that comes meanwhile keeps all that it leaves.
      for (const part of [
        bodies,
        turns,
        sessions,
        archive,
        advice,
        rehearsals,
        audits,
        catalogs.recent,
        prompts,
        quota,
        alerts,
        logFiles,
      ])
        part.erase();
      await rawOutput.erase();
      await scrub(db, dataDir);
    } finally {
      events.changed("records");
    }
  }

  // Whoever shortens retention expects the text to go now, not within the hour.
  events.listen((event) => {
    if (event.type !== "changed" || event.subject !== "gateway") return;
    void eachOf("sweep", [
      () => archive.sweep(clock.now()),
      () => advice.sweep(clock.now()),
      () => events.changed("records"),
    ]);
  });

  return {
    ...host,
    ...{
      advice,
      archive,
      audits,
      bodies,
      catalogs,
      combos,
      ledger,
      prompts,
      providers,
      rawOutput,
      rehearsals,
      routing,
      runners,
      slm,
    },
    ...{ alerts, dailyLimit, quota },
    agents,
    router: routerOf({ providers, routing, combos }, host),
    turns,
    upstream: new Upstream(host.env),
    eachOf,
    sweep,
    erase,
    close: () =>
      eachOf("close", [
        agents.close,
        audits.stop,
        () => catalogs.filters.loader.close(),
        rawOutput.close,
        () => slm.model.unload(),
        counter.close,
        () => shortener.close(),
      ]),
  };
}

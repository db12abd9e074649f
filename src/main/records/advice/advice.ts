import { attempt, groupBy, memoize } from "es-toolkit";
import { moneyIn } from "../../../shared/advice-notes.ts";
import { AGENT_IDS, type AgentId } from "../../../shared/agents.ts";
import type { AdviceChoice, AdviceItem, AdviceReport, AppliedAdvice } from "../../../shared/api/advice.ts";
import { agentIdSchema } from "../../../shared/api/agents.ts";
import type { AuditReport } from "../../../shared/api/audit.ts";
import { ApiError } from "../../../shared/api/errors.ts";
import type { Measurer } from "../../accounting/measure.ts";
import { Connections } from "../../agents/connections.ts";
import { describeFile } from "../../agents/draft.ts";
import { createSetup, targetAt } from "../../agents/setup.ts";
import { changedKeys } from "../../agents/status.ts";
import type { Tweak } from "../../agents/tweak.ts";
import { applyTweak, draftTweak, undoTweak } from "../../agents/tweaks.ts";
import { loadBuiltinFilters } from "../../catalog/builtin-filters.ts";
import type { Environment } from "../../environment.ts";
import { makePlan } from "../../plan/plan.ts";
import { Documents } from "../../store/documents.ts";
import { Heads } from "../../store/heads.ts";
import { inSlices } from "../../store/long-jobs.ts";
import { MEASURES, type RequestSums } from "../../store/request-sums.ts";
import { summed } from "../figures.ts";
import { lastDays, startOfDay } from "../periods.ts";
import { betterMode, recurringMisses, unfilteredCommands, type Whole } from "./habits.ts";
import { heavyTexts } from "./heavy-texts.ts";
import { lifetimesOf } from "./lifetime.ts";
import { type Observed, Observer, sumNameOf } from "./observer.ts";
import { ADVISED, advisedOf } from "./saved.ts";
import {
  daysCovered,
  type Finding,
  MIN_SESSIONS,
  MONTH_DAYS,
  monthlyOver,
  type Traffic,
  trafficOf,
} from "./traffic.ts";
import { unusedTools } from "./unused.ts";

/** What an item must save in a month to be worth a notification. */
const NEWS = { usd: 2, tokens: 5_000_000 };
const MENTIONED = "mentioned";

export interface AdviceServices {
  sums: RequestSums;
  measurer: Measurer;
  audit(): AuditReport | null;
}

export type Advice = ReturnType<typeof adviceOf>;

const mostWorthFirst = ({ perMonth: a }: Finding, { perMonth: b }: Finding) =>
  (moneyIn(b) ?? 0) - (moneyIn(a) ?? 0) || b.tokens - a.tokens;

const itemOf = ({ plan, ...item }: Finding): AdviceItem => ({ ...item, canApply: Boolean(plan) });

/** What the user's own traffic shows could cost less, and the changes to agents' settings that follow from it. */
export function adviceOf(host: Environment, { sums, measurer, audit }: AdviceServices) {
  const { db, dataDir, env, address, events, log, settings } = host;
  const heads = new Heads(db);
  const flags = new Documents<true>(db, "advice");
  const connections = new Connections(dataDir, env);
  const tweaksOf = memoize((agent: string): Tweak[] => {
    const id = agentIdSchema.safeParse(agent).data;
    // The Agents page reports a damaged record.
    return (id && attempt(() => connections.get(id).tweaks)[1]) ?? [];
  });
  const observer = new Observer({ heads, measurer, tweaksOf, prices: () => settings.gateway.prices });
  const allTweaks = () => AGENT_IDS.flatMap((agent) => tweaksOf(agent).map((tweak) => ({ agent, tweak })));

  /** An item can come up again while an earlier one of its name is applied. */
  function freeId(id: string, count = 1): string {
    const numbered = count > 1 ? `${id}:${count}` : id;
    return allTweaks().some(({ tweak }) => tweak.id === numbered) ? freeId(id, count + 1) : numbered;
  }

  function judge() {
    const now = Date.now();
    const period = lastDays(MONTH_DAYS, now);
    const uses = heads.usesSince(period.start);
    const days = daysCovered(uses, startOfDay(now));
    const covered = lastDays(days, now);
    const all = Object.entries(groupBy(uses, ({ agent }) => agent)).map(([agent, own]) =>
      trafficOf(agent, own, days, heads),
    );
    const judged = all.filter(({ sessions }) => sessions >= MIN_SESSIONS);
    const sources = { env, target: targetAt(dataDir, address.port), approveRecall: false, applied: [], shells: [] };
    const setup = createSetup(sources, () => "");
    const lifetimes = judged.flatMap((traffic) => lifetimesOf(traffic, setup, tweaksOf(traffic.agent)));
    const findings = judged.flatMap((traffic) => [
      ...unusedTools(traffic, heads.calledBy(traffic.agent), setup, tweaksOf(traffic.agent)),
      ...heavyTexts(traffic),
      ...recurringMisses(traffic, sums, covered),
    ]);
    findings.push(...lifetimes.flatMap(({ finding }) => finding ?? []));
    if (judged.length) {
      const wholeOf = (some: Traffic[]): Whole => {
        const wanted = { facet: "total", by: "name", measures: MEASURES } as const;
        const total = summed(some.flatMap(({ agent }) => sums.since(covered, wanted, { agent })));
        return { total, monthly: monthlyOver(days, total.subscription > total.requests / 2) };
      };
      findings.push(...unfilteredCommands(wholeOf(all), sums, covered, loadBuiltinFilters()));
      const { agentModes, activeComboId } = settings.compression;
      const inDefaultMode = judged.filter(({ agent }) => !agentModes[agent]);
      const [report, { picked }] = [audit(), makePlan({ settings: settings.compression })];
      if (report && picked && !activeComboId && inDefaultMode.length)
        findings.push(...betterMode(wholeOf(inDefaultMode), report, picked));
    }
    return {
      days,
      agents: all.map(({ agent, sessions }) => ({ agent, sessions })),
      lifetimes: lifetimes.map(({ verdict }) => verdict),
      findings: findings.map((finding) => ({ ...finding, id: freeId(finding.id) })).sort(mostWorthFirst),
    };
  }

  function applied(): AppliedAdvice[] {
    const rows = sums.since({ scope: "days", start: 0 }, { facet: "advice", by: "name", measures: ADVISED });
    return allTweaks().map(({ tweak }) => ({
      id: tweak.id,
      title: tweak.title,
      at: tweak.at,
      files: tweak.files.map(describeFile),
      holds: attempt(() => tweak.files.flatMap(changedKeys))[1]?.length === 0,
      ...advisedOf(rows.filter(({ name }) => name === sumNameOf(tweak))),
    }));
  }

  function planFor(id: string, keep: string[]) {
    if (allTweaks().some(({ tweak }) => tweak.id === id)) throw new ApiError(409, `${id} is applied already.`);
    const finding = judge().findings.find((one) => one.id === id);
    if (!finding) throw new ApiError(404, `No advice has the id "${id}". Newer traffic may have outdated it.`);
    if (!finding.plan) throw new ApiError(409, `Pith has no setting to change for this. ${finding.remedy}`);
    // Only the advice for a connectable agent has a plan, and its id opens with that agent's.
    return { agent: id.split(":")[0] as AgentId, ...finding.plan(keep) };
  }

  function changing<Result>(act: () => Result): Result {
    try {
      return act();
    } finally {
      tweaksOf.cache.clear();
      events.changed("agents");
    }
  }

  return {
    observe: (observed: Observed) =>
      observer.observe(observed).catch((err) => void log.warn({ err }, "A request could not be noted for advice")),

    report(): AdviceReport {
      tweaksOf.cache.clear();
      const { findings, ...basis } = judge();
      return { ...basis, sessionsNeeded: MIN_SESSIONS, items: findings.map(itemOf), applied: applied() };
    },

    preview(id: string, { keep }: AdviceChoice) {
      const { agent, edits } = planFor(id, keep);
      return draftTweak(agent, edits).change;
    },

    apply(id: string, { keep, digest }: AdviceChoice) {
      const { agent, ...plan } = planFor(id, keep);
      return changing(() => applyTweak(connections, agent, { ...plan, id, digest, at: Date.now() }));
    },

    undo(id: string): void {
      const found = allTweaks().find(({ tweak }) => tweak.id === id);
      if (!found) throw new ApiError(404, `No applied advice has the id "${id}".`);
      changing(() => undoTweak(connections, found.agent, id));
    },

    takeNews(): AdviceItem | null {
      if (flags.get(MENTIONED)) return null;
      const news = judge().findings.find(({ effect, perMonth }) => {
        const usd = moneyIn(perMonth);
        return effect === "saves" && (usd === undefined ? perMonth.tokens >= NEWS.tokens : usd >= NEWS.usd);
      });
      if (news) flags.set(MENTIONED, true);
      return news ? itemOf(news) : null;
    },

    sweep(now: number): Promise<void> {
      const { requestDays } = settings.gateway.retention;
      const before = (days: number) => startOfDay(now, -days);
      return inSlices(db, heads.expiring(before(Math.min(requestDays, MONTH_DAYS)), before(requestDays)));
    },

    erase: () => observer.erase(),
  };
}

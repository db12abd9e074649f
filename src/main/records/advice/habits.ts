import { maxBy } from "es-toolkit";
import { howMany, nameOfAgent } from "../../../shared/advice-notes.ts";
import type { AuditReport } from "../../../shared/api/audit.ts";
import type { MissCause } from "../../../shared/record.ts";
import { MODE_GUIDE, type Mode } from "../../../shared/settings/modes.ts";
import { compileFilter } from "../../compression/engines/rtk/compile-filter.ts";
import type { FilterDefinition } from "../../compression/engines/rtk/filter.ts";
import { printsItsOwn } from "../../reading/classify.ts";
import type { Period, RequestSums, Sums } from "../../store/request-sums.ts";
import type { Finding, Traffic } from "./traffic.ts";

const MIN_MISSES = 3;
const COSTLY_COMMAND = { results: 5, tokensEach: 500, shown: 3 };
/** In points of the bill, as the audit's own recommendation asks. */
const MIN_MODE_GAIN = 1;

/** Pith's checkpoints are in its net saving already, and an unknown cause has no remedy. */
const MISSES: Partial<Record<MissCause, { title: string; remedy: string }>> = {
  pause: {
    title: "Pauses outlast",
    remedy: "Compact before a long break, while the cache is warm, or begin a new session after it.",
  },
  model: {
    title: "Changes of model lose",
    remedy: "Each model has its own cache. Change it when a session begins, or give the task to a subagent.",
  },
  tools: {
    title: "Changing tools lose",
    remedy: "Add, remove or reconnect MCP servers and plugins between sessions, and look for a server that drops out.",
  },
  system: {
    title: "Changing system text loses",
    remedy:
      "Look for a hook, plugin or instruction file that puts the time or other changing text in the system prompt.",
  },
  history: {
    title: "Rewritten history loses",
    remedy: "Switch off any setting or plugin that prunes old results in small steps, and rewind less often.",
  },
};

export function recurringMisses({ agent, monthly }: Traffic, sums: RequestSums, period: Period): Finding[] {
  const measures = ["requests", "billedTokens", "spentUsd"] as const;
  return sums.since(period, { facet: "cacheMiss", by: "name", measures }, { agent }).flatMap((row): Finding[] => {
    const known = MISSES[row.name as MissCause];
    if (!known || row.requests < MIN_MISSES) return [];
    const finding: Finding = {
      id: `${agent}:miss:${row.name}`,
      kind: "cacheMiss",
      title: `${known.title} ${nameOfAgent(agent)}'s cache`,
      evidence: `It happened ${howMany(row.requests, "time")}, and ${howMany(row.billedTokens, "cached token")} were billed as new.`,
      remedy: known.remedy,
      parts: [],
      effect: "costs",
      perMonth: monthly(row.spentUsd, row.billedTokens),
    };
    return [finding];
  });
}

/** The traffic of several agents together. */
export interface Whole {
  total: Sums;
  monthly: Traffic["monthly"];
}

export function unfilteredCommands(
  { total, monthly }: Whole,
  sums: RequestSums,
  period: Period,
  filters: readonly FilterDefinition[],
): Finding[] {
  // A result is paid for once as new text, and again with each later request: on average, as any other new token.
  const newTokens = total.promptTokens - total.cacheReadTokens;
  if (newTokens <= 0) return [];
  const builtins = filters.filter(({ source }) => source === "builtin").map(compileFilter);
  const hasFilter = (program: string) => builtins.some((filter) => filter.matchesCommand(program));
  return sums
    .since(period, { facet: "unfiltered", by: "name", measures: ["requests", "originalTokens", "tokensSaved"] })
    .map(({ name, requests, originalTokens, tokensSaved }) => ({ name, requests, sent: originalTokens - tokensSaved }))
    .filter(({ requests, sent }) => requests >= COSTLY_COMMAND.results && sent >= requests * COSTLY_COMMAND.tokensEach)
    .filter(({ name }) => printsItsOwn(name) && !hasFilter(name))
    .sort((a, b) => b.sent - a.sent)
    .slice(0, COSTLY_COMMAND.shown)
    .map(({ name, requests, sent }) => ({
      id: `filter:${name.replace(" ", "-")}`,
      kind: "filter",
      title: `Write a filter for “${name}”`,
      evidence: `No filter shortened its ${howMany(requests, "result")}, of ${howMany(sent / requests, "token")} on average.`,
      remedy: "A filter of your own can leave out the lines that the agent never needs. So may a quiet flag.",
      parts: [],
      effect: "costs",
      perMonth: monthly((sent * total.costUsd) / newTokens, (sent * total.promptTokens) / newTokens),
      route: "/filters",
    }));
}

export function betterMode({ total, monthly }: Whole, audit: AuditReport, current: Mode): Finding[] {
  const nothing = { billSavedPercent: 0, tokensSavedPercent: 0, lostActions: 0, lostEdits: 0 };
  const now = audit.modes.find(({ mode }) => mode === current) ?? nothing;
  const asSafe = audit.modes.filter((mode) => mode.lostActions <= now.lostActions && mode.lostEdits <= now.lostEdits);
  // Of modes that save about the same, the mildest.
  const most = maxBy(asSafe, (mode) => mode.billSavedPercent)?.billSavedPercent ?? 0;
  const best = asSafe.find(
    ({ billSavedPercent: saved }) => saved > most - MIN_MODE_GAIN && saved >= now.billSavedPercent + MIN_MODE_GAIN,
  );
  if (!best) return [];
  const { label, risks } = MODE_GUIDE[best.mode];
  const finding: Finding = {
    id: "mode",
    kind: "mode",
    title: `Use the mode ${label}`,
    evidence:
      `In the audit of ${howMany(audit.calls, "call")} it saved ${best.billSavedPercent.toFixed(1)}% of the bill, against ` +
      `${now.billSavedPercent.toFixed(1)}% for ${MODE_GUIDE[current].label}, and lost no more of what the agent went on to use.`,
    remedy: `Choose it on the Modes page, or with \`pith mode ${best.mode}\`. Its risk: ${risks}`,
    parts: [],
    effect: "saves",
    perMonth: monthly(
      (total.baselineUsd * (best.billSavedPercent - now.billSavedPercent)) / 100,
      (total.originalTokens * (best.tokensSavedPercent - now.tokensSavedPercent)) / 100,
    ),
    route: "/modes",
  };
  return [finding];
}

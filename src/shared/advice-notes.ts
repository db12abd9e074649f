import { NAMED_AGENTS } from "./agents.ts";
import type { AdviceReport, AppliedAdvice, Worth } from "./api/advice.ts";

const NAMES = new Map(Object.entries(NAMED_AGENTS).map(([id, { name }]) => [id, name]));
const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

export const LIFETIMES = { "5m": "five minutes", "1h": "one hour" } as const;

export const BETWEEN_SESSIONS =
  "It holds in all your projects. Make the change between sessions: an open one that follows it may lose its cache once.";

export const nameOfAgent = (id: string): string => NAMES.get(id) ?? (id === "other" ? "Another client" : id);

export const howMany = (count: number, noun: string): string =>
  `${Math.round(count).toLocaleString("en-US")} ${noun}${Math.round(count) === 1 ? "" : "s"}`;

/** Undefined where tokens are what counts. */
export const moneyIn = ({ usd, subscription }: Worth): number | undefined =>
  subscription || usd === null ? undefined : usd;

export function worthText(worth: Worth): string {
  const usd = moneyIn(worth);
  if (usd === undefined) return `${COMPACT.format(Math.round(worth.tokens))} tokens`;
  const digits = Math.abs(usd) < 0.1 && { maximumSignificantDigits: 2 };
  return usd.toLocaleString("en-US", { style: "currency", currency: "USD", ...digits });
}

export const hasEnoughTraffic = ({ agents, sessionsNeeded }: AdviceReport): boolean =>
  agents.some(({ sessions }) => sessions >= sessionsNeeded);

/** What the advice rests on. The command and the page say the same. */
export function notesOnAdvice(report: AdviceReport): string[] {
  const { agents, days, sessionsNeeded, lifetimes } = report;
  const sessions = agents.reduce((sum, agent) => sum + agent.sessions, 0);
  const basis = hasEnoughTraffic(report)
    ? `From ${howMany(sessions, "session")} over ${howMany(days, "day")}, scaled to 30 days.`
    : `Advice begins once an agent has had ${sessionsNeeded} sessions through Pith.`;
  return [
    basis,
    ...agents
      .filter((agent) => agent.sessions < sessionsNeeded)
      .map(({ agent, sessions }) => `${nameOfAgent(agent)} has had ${howMany(sessions, "session")}: too few to judge.`),
    ...lifetimes.map(({ agent, kind, current, cheaper, costs }) => {
      const dearer = cheaper === "5m" ? "1h" : "5m";
      const whose = `${nameOfAgent(agent)}'s cache${kind === "subagent" ? " for subagents" : ""}`;
      const compared = `${worthText(costs[cheaper])} for prompts, against ${worthText(costs[dearer])}`;
      return `${whose} is cheaper at ${LIFETIMES[cheaper]}${cheaper === current ? ", as it is" : ""}: ${compared}.`;
    }),
  ];
}

export const savingText = (saved: Worth): string => `saved ${worthText(saved)}`.replace("saved -", "lost ");

export function outcomeOf({ holds, requests, saved }: AppliedAdvice): string {
  const measured = requests ? `It has ${savingText(saved)} in ${howMany(requests, "request")}.` : "";
  if (!holds) return `${measured} Something else has since changed this setting.`.trim();
  return measured || "No request has come with this change yet. Restart the agent if it is running.";
}

import { groupBy, maxBy, memoize, minBy, sumBy } from "es-toolkit";
import type { AdviceItem, Worth } from "../../../shared/api/advice.ts";
import type { Edit } from "../../agents/config/undo.ts";
import type { Tweak } from "../../agents/tweak.ts";
import type { Heads, HeadUse, Part } from "../../store/heads.ts";
import { DAY_MS } from "../../time.ts";

export const MONTH_DAYS = 30;
/** Fewer sessions than this show no habit. */
export const MIN_SESSIONS = 3;

/** An item, and the change behind it. */
export interface Finding extends Omit<AdviceItem, "canApply"> {
  /** What to write, and what to measure from then on, if the parts named are left on. */
  plan?(
    keep: string[],
  ): Pick<Tweak, "title" | "kinds" | "projects" | "models" | "tools" | "lifetime"> & { edits: Edit[] };
}

/** A part that the agent still sends, at its latest size in the provider's tokens. */
export interface SentPart extends Part {
  o200k: number;
  /** Each head that had it, with its size there in o200k. */
  heads: Map<HeadTraffic, number>;
}

export interface HeadTraffic extends Pick<HeadUse, "tokens" | "toolUsd" | "textUsd"> {
  uses: HeadUse[];
}

/** One agent's requests over the days that are judged. */
export interface Traffic {
  agent: string;
  uses: HeadUse[];
  sessions: number;
  subscription: boolean;
  parts: SentPart[];
  /** Scales what the days brought to a month. */
  monthly(usd: number, tokens: number): Worth;
}

export const sessionsIn = (uses: HeadUse[]): number => new Set(uses.map(({ session }) => session)).size;

export const usesOf = (parts: SentPart[]): HeadUse[] =>
  [...new Set(parts.flatMap(({ heads }) => [...heads.keys()]))].flatMap(({ uses }) => uses);

export const heaviestFirst = (a: { tokens: number }, b: { tokens: number }): number => b.tokens - a.tokens;

export function monthlyCostOf(parts: SentPart[], { monthly }: Traffic): Worth {
  let [usd, tokens] = [0, 0];
  for (const { kind, heads } of parts) {
    for (const [head, size] of heads) {
      usd += size * (kind === "tool" ? head.toolUsd : head.textUsd);
      tokens += size * head.tokens;
    }
  }
  return monthly(usd, tokens);
}

export const daysCovered = (uses: HeadUse[], today: number): number =>
  Math.max(Math.round((today - (minBy(uses, ({ day }) => day)?.day ?? today)) / DAY_MS), 0) + 1;

const latestOf = (uses: HeadUse[]) => maxBy(uses, ({ lastAt }) => lastAt) as HeadUse;

/** A part is gone once a later session, in the project that last had it, has come without it. */
function partsStillSent(uses: HeadUse[], store: Heads): SentPart[] {
  const lastSessions = new Set(
    Object.values(groupBy(uses, ({ project }) => project)).map((own) => latestOf(own).session),
  );
  const heads = [...Map.groupBy(uses, ({ head }) => head).values()]
    .map((own) => ({ own, latest: latestOf(own) }))
    .sort((a, b) => b.latest.lastAt - a.latest.lastAt);
  const byKind = memoize((_kind: string) => new Map<string, SentPart | null>());
  for (const { own, latest } of heads) {
    const total = (measure: "tokens" | "toolUsd" | "textUsd") => sumBy(own, (use) => use[measure]);
    const head = { uses: own, tokens: total("tokens"), toolUsd: total("toolUsd"), textUsd: total("textUsd") };
    const sent = (part: Part): SentPart => {
      const tokens = Math.round((part.tokens * latest.tokens) / latest.requests);
      return { ...part, tokens, o200k: part.tokens, heads: new Map() };
    };
    for (const part of store.partsOf(latest.head)) {
      const named = byKind(part.kind);
      if (!named.has(part.name)) named.set(part.name, lastSessions.has(latest.session) ? sent(part) : null);
      named.get(part.name)?.heads.set(head, part.tokens);
    }
  }
  return ["tool", "file", "skill"].flatMap((kind) => [...byKind(kind).values()].filter((part) => part !== null));
}

export function trafficOf(agent: string, uses: HeadUse[], days: number, store: Heads): Traffic {
  const subscription = sumBy(uses, (use) => use.subscription) > sumBy(uses, ({ requests }) => requests) / 2;
  return {
    agent,
    uses,
    sessions: sessionsIn(uses),
    subscription,
    parts: partsStillSent(uses, store),
    monthly: monthlyOver(days, subscription),
  };
}

export const monthlyOver =
  (days: number, subscription: boolean): Traffic["monthly"] =>
  (usd, tokens) => ({
    usd: usd ? (usd * MONTH_DAYS) / days : null,
    tokens: Math.round((tokens * MONTH_DAYS) / days),
    subscription,
  });

import { sumBy, uniq } from "es-toolkit";
import { howMany, nameOfAgent } from "../../../shared/advice-notes.ts";
import { ApiError } from "../../../shared/api/errors.ts";
import type { Toolset } from "../../agents/advisor.ts";
import { advisorOf } from "../../agents/advisors.ts";
import type { Setup } from "../../agents/connector.ts";
import type { Tweak } from "../../agents/tweak.ts";
import { MCP_SERVER, RECALL_TOOL } from "../../prompt/notes.ts";
import type { HeadUse } from "../../store/heads.ts";
import { digestOf } from "./observer.ts";
import { resourcesOf } from "./parts.ts";
import {
  type Finding,
  heaviestFirst,
  MIN_SESSIONS,
  monthlyCostOf,
  type SentPart,
  sessionsIn,
  type Traffic,
  usesOf,
} from "./traffic.ts";

/** Less than this is not worth losing a tool for. */
const MIN_TOKENS = 200;
const PROJECTS_READ = 20;
/** An id goes in a URL's path, where the router takes 100 characters. */
const ID_LENGTH = 64;
const list = new Intl.ListFormat("en");

type Idle = Toolset & { parts: SentPart[]; tokens: number; sessions: number };

/** Where the tools would still be sent but for the change, so that no saving is claimed elsewhere. */
function scopeOf(parts: SentPart[], { uses }: Traffic): Pick<Tweak, "kinds" | "projects" | "models"> {
  const having = new Set(usesOf(parts));
  const limit = (field: "project" | "model") => {
    const seen = new Set([...having].map((use) => use[field]));
    return uses.every((use) => use.kind !== "main" || seen.has(use[field])) ? undefined : [...seen].map(digestOf);
  };
  const sessions = new Set([...having].map(({ session }) => session));
  const lacks = (kind: string) => (use: HeadUse) => use.kind === kind && sessions.has(use.session) && !having.has(use);
  const kinds = uniq([...having].map(({ kind }) => kind)).filter((kind) => kind === "main" || !uses.some(lacks(kind)));
  return { kinds, projects: limit("project"), models: limit("model") };
}

function planOf(title: string, sets: Idle[], traffic: Traffic): ReturnType<NonNullable<Finding["plan"]>> {
  const parts = sets.flatMap((set) => set.parts);
  const tools = parts.map(({ name, o200k }): [string, number] => [name, o200k]);
  return { title, tools, edits: sets.flatMap(({ edits }) => edits), ...scopeOf(parts, traffic) };
}

function serverFinding(server: Idle, traffic: Traffic): Finding {
  const { name, parts, tokens, sessions, edits } = server;
  const agent = nameOfAgent(traffic.agent);
  const title = `Switch off the MCP server “${name}” in ${agent}`;
  return {
    id: `${traffic.agent}:server:${name.slice(0, ID_LENGTH)}`,
    kind: "server",
    title,
    evidence: `It adds ${howMany(parts.length, "tool")} and ${howMany(tokens, "token")} to each request, and was not called in ${howMany(sessions, "session")}.`,
    remedy: edits.length
      ? `${agent} cannot use this server until you undo the change.`
      : "Switch it off where it is defined, such as in a project's settings.",
    parts: [],
    effect: "saves",
    perMonth: monthlyCostOf(parts, traffic),
    plan: edits.length ? (keep) => planOf(title, without(keep, [server]), traffic) : undefined,
  };
}

function without(keep: string[], sets: Idle[]): Idle[] {
  const names = sets.map(({ name }) => name);
  const isKept = ({ name, owns }: Idle, kept: string) => kept === name || owns(kept);
  const unknown = keep.find((kept) => !sets.some((set) => isKept(set, kept)));
  if (unknown !== undefined) throw new ApiError(400, `"${unknown}" is not one of ${names.join("; ")}.`);
  const left = sets.filter((set) => !keep.some((kept) => isKept(set, kept)));
  if (!left.length) throw new ApiError(400, "Every part is kept, so there is nothing to change.");
  return left;
}

function featuresFinding(features: Idle[], traffic: Traffic): Finding {
  const agent = nameOfAgent(traffic.agent);
  const parts = features.flatMap((feature) => feature.parts);
  const sessions = Math.min(...features.map((feature) => feature.sessions));
  const tokens = sumBy(features, (feature) => feature.tokens);
  return {
    id: `${traffic.agent}:tools`,
    kind: "tools",
    title: `Switch off ${howMany(parts.length, "unused tool")} in ${agent}`,
    evidence: `Each request spends ${howMany(tokens, "token")} on this, with no call in ${howMany(sessions, "session")}.`,
    remedy: `${agent} reads, edits and runs commands as before.`,
    parts: features.map(({ name, tokens, loses }) => ({ name, tokens, loses })).sort(heaviestFirst),
    effect: "saves",
    perMonth: monthlyCostOf(parts, traffic),
    plan(keep) {
      const chosen = without(keep, features);
      return planOf(`Switch off ${list.format(chosen.map(({ name }) => name))} in ${agent}`, chosen, traffic);
    },
  };
}

/** `called` is every tool that the agent has called in any project, for as long as records are kept. */
export function unusedTools(traffic: Traffic, called: string[], setup: Setup, applied: Tweak[]): Finding[] {
  // An agent that seems to call nothing may be calling in a way that Pith cannot see.
  if (!called.length) return [];
  const advisor = advisorOf(traffic.agent);
  const isCalled = new Set<string | undefined>(called);
  const switchedOff = new Set(applied.flatMap(({ tools }) => tools.map(([name]) => name)));
  const tools = traffic.parts.filter(({ kind }) => kind === "tool");

  function idleAmong(sets: Toolset[]): Idle[] {
    const owned = Map.groupBy(tools, ({ name }) => sets.find(({ owns }) => owns(name)));
    return sets.flatMap((set) => {
      const parts = owned.get(set) ?? [];
      const isNeeded =
        set.name === MCP_SERVER ||
        isCalled.has(resourcesOf(set.name)) ||
        called.some((name) => set.owns(name) || set.serves?.includes(name)) ||
        parts.some(({ name, bare }) => isCalled.has(bare) || name.endsWith(RECALL_TOOL) || switchedOff.has(name));
      const tokens = sumBy(parts, (part) => part.tokens);
      if (isNeeded || tokens < MIN_TOKENS) return [];
      const sessions = sessionsIn(usesOf(parts));
      return sessions < MIN_SESSIONS ? [] : { ...set, parts, tokens, sessions };
    });
  }

  const projects = uniq(traffic.uses.map(({ project }) => project).reverse()).filter(Boolean);
  const names = tools.map(({ name }) => name);
  const servers = idleAmong(advisor.servers(setup, names, projects.slice(0, PROJECTS_READ)));
  const features = idleAmong(advisor.features?.(setup) ?? []);
  return [
    ...servers.map((server) => serverFinding(server, traffic)),
    ...(features.length ? [featuresFinding(features, traffic)] : []),
  ];
}

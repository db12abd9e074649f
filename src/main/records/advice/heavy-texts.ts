import { maxBy, sumBy } from "es-toolkit";
import { howMany, nameOfAgent } from "../../../shared/advice-notes.ts";
import {
  type Finding,
  heaviestFirst,
  monthlyCostOf,
  type SentPart,
  sessionsIn,
  type Traffic,
  usesOf,
} from "./traffic.ts";

const MIN_TOKENS = 1000;
const SHOWN = 5;

const named = (parts: SentPart[]) =>
  parts
    .map(({ name, tokens }) => ({ name, tokens }))
    .sort(heaviestFirst)
    .slice(0, SHOWN);

/** Only the user knows what in these can go, so the figure is their whole cost. */
export function heavyTexts(traffic: Traffic): Finding[] {
  const { agent, parts } = traffic;
  const costOf = (some: SentPart[]) => ({ effect: "costs" as const, perMonth: monthlyCostOf(some, traffic) });
  const sentIn = (some: SentPart[]) => `Sent with each request of ${howMany(sessionsIn(usesOf(some)), "session")}.`;
  const findings: Finding[] = [];

  const files = parts
    .filter(({ kind, tokens }) => kind === "file" && tokens >= MIN_TOKENS)
    .map((file) => ({ file, cost: monthlyCostOf([file], traffic) }))
    .sort((a, b) => heaviestFirst(a.cost, b.cost))
    .slice(0, SHOWN)
    .map(({ file }) => file);
  if (files.length) {
    findings.push({
      id: `${agent}:instructions`,
      kind: "instructions",
      title: `Trim ${howMany(files.length, "instruction file")} that ${nameOfAgent(agent)} loads`,
      evidence: sentIn(files),
      remedy: "Move what few tasks need to a skill, or to a file that the agent reads when it needs it.",
      parts: named(files),
      ...costOf(files),
    });
  }

  // Projects have skills of their own, so the list is that of the head which has most.
  const entries = parts.flatMap((part) =>
    part.kind === "skill" ? [...part.heads.keys()].map((head) => ({ head, part })) : [],
  );
  const lists = [...Map.groupBy(entries, ({ head }) => head).values()].map((list) => list.map(({ part }) => part));
  const skills = maxBy(lists, (list) => sumBy(list, (skill) => skill.tokens)) ?? [];
  const tokens = sumBy(skills, (skill) => skill.tokens);
  if (tokens >= MIN_TOKENS) {
    findings.push({
      id: `${agent}:skills`,
      kind: "skills",
      title: `Shorten ${nameOfAgent(agent)}'s list of skills`,
      evidence: `It names ${howMany(skills.length, "skill")} in ${howMany(tokens, "token")}. ${sentIn(skills)}`,
      remedy: "Switch off the skills that you do not use, or shorten their descriptions.",
      parts: named(skills),
      ...costOf(skills),
    });
  }
  return findings;
}

import { hash } from "node:crypto";
import { sumBy } from "es-toolkit";
import type { TokenUse } from "../../shared/api/audit.ts";
import type { Measurer } from "../accounting/measure.ts";
import type { CallFacts, Conversation } from "../agents/transcripts/conversation.ts";
import { readSegment } from "../compression/reading/read-segment.ts";
import type { Segment } from "../compression/segment.ts";
import { Threads } from "../conversation/threads.ts";
import type { Prompt } from "../dialects/dialect.ts";
import { asObject, asString, type JsonPath } from "../dialects/json.ts";
import { type Action, Needs } from "./needs.ts";

/** One model call of a conversation, as it was made without Pith. */
export interface Call extends CallFacts {
  /** The same wherever this call is written down, as in a fork of its session. */
  key: string;
  /** How many of the conversation's segments its prompt has. */
  length: number;
  /** The tokens of its prompt that are in no segment: what the transcript leaves out, and thinking. */
  overhead: number;
  tokensByUse: Partial<Record<TokenUse, number>>;
  action?: Action;
}

export interface Calls {
  whole: Prompt;
  calls: Call[];
  needs: Needs;
}

function tokenUseAt(segments: readonly Segment[], index: number): TokenUse {
  const role = segments[index]?.role;
  if (role === "assistant" || role === "call") return role;
  if (role === "system") return "overhead";
  const kind = readSegment(segments, index).find((part) => typeof part !== "string")?.kind;
  if (!kind || kind === "prose") return role === "user" ? "user" : "other";
  return kind === "listing" ? "search" : kind;
}

const valueAt = (body: unknown, path: JsonPath) => path.reduce((value, key) => asObject(value)[key], body);

/** Where each answer of the model begins and ends. A history that stops at a prompt has an empty one to come. */
function answersIn(segments: readonly Segment[]): { turn: number; start: number; end: number }[] {
  const answers: ReturnType<typeof answersIn> = [];
  for (const [index, { turn, role }] of segments.entries()) {
    if (turn > (answers.at(-1)?.turn ?? 0)) answers.push({ turn, start: index, end: index });
    const answer = answers.at(-1);
    if (answer && (role === "assistant" || role === "call")) answer.end = index + 1;
  }
  const { length } = segments;
  const last = segments.at(-1);
  if (last?.role === "user" || last?.role === "tool") answers.push({ turn: last.turn + 1, start: length, end: length });
  return answers.filter(({ start }) => start > 0);
}

export async function callsOf(conversation: Conversation, measurer: Measurer): Promise<Calls | undefined> {
  const whole = conversation.dialect.read(conversation.body);
  if (!whole) return undefined;
  const { segments } = whole;
  const measured = await measurer.segments(segments.map((segment) => ({ segment })));
  const { system, links } = new Threads().receive(segments).thread;
  const needs = new Needs(segments);
  const calls: Call[] = [];
  const tokensByUse: Call["tokensByUse"] = {};
  let known = await measurer.fixture(whole.tools);
  let overhead = 0;

  for (const { turn, start, end } of answersIn(segments)) {
    const facts = conversation.callOf(turn);
    if (!facts) continue;
    const from = calls.at(-1)?.length ?? 0;
    for (let index = from; index < start; index++) {
      const use = tokenUseAt(segments, index);
      tokensByUse[use] = (tokensByUse[use] ?? 0) + (measured[index]?.before ?? 0);
    }
    for (const { after, path } of whole.thinking) {
      if (after < from || after >= start) continue;
      known += await measurer.fixture(asString(asObject(valueAt(conversation.body, path)).thinking));
    }
    const counted = sumBy(Object.values(tokensByUse), (tokens) => tokens);
    overhead = Math.max(overhead, known, (facts.usage?.promptTokens ?? 0) - counted);
    calls.push({
      ...facts,
      key: hash("sha1", `${facts.model} ${links[end - system.length - 1]}`, "base64"),
      length: start,
      overhead,
      tokensByUse: { ...tokensByUse, overhead: (tokensByUse.overhead ?? 0) + overhead },
      action: needs.actionAt(start, end),
    });
  }
  return { whole, calls, needs };
}

export const promptOf = (whole: Prompt, { length }: Call): Prompt => ({
  ...whole,
  segments: whole.segments.slice(0, length),
  paths: whole.paths.slice(0, length),
  thinking: whole.thinking.filter(({ after }) => after < length),
});

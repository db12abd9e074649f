import { hash } from "node:crypto";
import { sum, sumBy } from "es-toolkit";
import type { TokenUse } from "../../shared/api/audit.ts";
import type { Measurer } from "../accounting/measure.ts";
import type { CallFacts, Conversation } from "../agents/transcripts/conversation.ts";
import { Threads } from "../ledger/threads.ts";
import { type Item, unshortened } from "../prompt/item.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { readItem } from "../reading/read-item.ts";
import { type Action, Needs } from "./needs.ts";

/** One model call of a conversation, as it was made without Pith. */
export interface Call extends CallFacts {
  /** The same wherever this call is written down, as in a fork of its session. */
  key: string;
  /** How many of the conversation's items its prompt has. */
  length: number;
  /** The tokens of its prompt that are in no item: what the transcript leaves out, and thinking. */
  overhead: number;
  tokensByUse: Partial<Record<TokenUse, number>>;
  action?: Action;
}

export interface Calls {
  whole: Prompt;
  calls: Call[];
  needs: Needs;
}

function tokenUseAt(items: readonly Item[], index: number): TokenUse {
  const role = items[index]?.role;
  if (role === "assistant" || role === "call") return role;
  if (role === "system") return "overhead";
  const kind = readItem(items, index).find((part) => typeof part !== "string")?.kind;
  if (!kind || kind === "prose") return role === "user" ? "user" : "other";
  return kind === "listing" ? "search" : kind;
}

/** Where each answer of the model begins and ends. A history that stops at a prompt has an empty one to come. */
function answersIn(items: readonly Item[]): { turn: number; start: number; end: number }[] {
  const answers: ReturnType<typeof answersIn> = [];
  for (const [index, { turn, role }] of items.entries()) {
    if (turn > (answers.at(-1)?.turn ?? 0)) answers.push({ turn, start: index, end: index });
    const answer = answers.at(-1);
    if (answer && (role === "assistant" || role === "call")) answer.end = index + 1;
  }
  const { length } = items;
  const last = items.at(-1);
  if (last?.role === "user" || last?.role === "tool") answers.push({ turn: last.turn + 1, start: length, end: length });
  return answers.filter(({ start }) => start > 0);
}

export async function callsOf(conversation: Conversation, measurer: Measurer): Promise<Calls | undefined> {
  const whole = conversation.dialect.read(conversation.body);
  if (!whole) return undefined;
  const { items } = whole;
  const measured = await measurer.items(items.map(unshortened));
  const { links } = new Threads().receive(whole).thread;
  const needs = new Needs(items);
  const calls: Call[] = [];
  const tokensByUse: Call["tokensByUse"] = {};
  const system = await measurer.items(whole.head.system.map(unshortened));
  let known = sum(await measurer.tools(whole.head.tools)) + sumBy(system, ({ before }) => before);
  let overhead = 0;

  for (const { turn, start, end } of answersIn(items)) {
    const facts = conversation.callOf(turn);
    if (!facts) continue;
    const from = calls.at(-1)?.length ?? 0;
    for (let index = from; index < start; index++) {
      const use = tokenUseAt(items, index);
      tokensByUse[use] = (tokensByUse[use] ?? 0) + (measured[index]?.before ?? 0);
    }
    const thought = whole.thinking.filter(({ after }) => after >= from && after < start);
    known += sum(await measurer.fixtures(thought.map(({ text }) => text)));
    const counted = sumBy(Object.values(tokensByUse), (tokens) => tokens);
    overhead = Math.max(overhead, known, (facts.usage?.promptTokens ?? 0) - counted);
    calls.push({
      ...facts,
      key: hash("sha1", `${facts.model} ${links[end - 1]}`, "base64"),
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
  items: whole.items.slice(0, length),
  thinking: whole.thinking.filter(({ after }) => after < length),
});

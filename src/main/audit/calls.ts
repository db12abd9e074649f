import { hash } from "node:crypto";
import { sum, sumBy } from "es-toolkit";
import type { TokenUse } from "../../shared/api/audit.ts";
import type { Measurer } from "../accounting/measure.ts";
import { rebillsThinking } from "../accounting/model-names.ts";
import { ratioFor, type TokenRatio, UNCALIBRATED, withSample } from "../accounting/token-ratio.ts";
import type { CallFacts, Conversation } from "../agents/transcripts/conversation.ts";
import { Threads } from "../ledger/threads.ts";
import { IDENTITY, type Item, unshortened } from "../prompt/item.ts";
import type { Prompt, Thinking } from "../prompt/prompt.ts";
import { readItem } from "../reading/read-item.ts";
import { taskStart } from "../turn/task.ts";
import { type Action, Needs } from "./needs.ts";

/** One model call of a conversation, as it was made without Pith. Its tokens are the provider's. */
export interface Call extends CallFacts {
  /** The same wherever this call is written down, as in a fork of its session. */
  key: string;
  /** The conversation's items as the client then had them, and how many of those its prompt has. */
  items: readonly Item[];
  length: number;
  /** Thinking from this index on is billed as input. */
  thinkingFrom: number;
  /** The tokens of its prompt that are neither item nor thinking: what the transcript leaves out. */
  overhead: number;
  /** How many tokens its model bills for one of o200k. */
  ratio: number;
  output: number;
  tokensByUse: Partial<Record<TokenUse, number>>;
  action?: Action;
}

export interface Calls {
  whole: Prompt;
  calls: Call[];
  /** The tokens of each block of thinking, seen or not. */
  thoughts: Map<Thinking, number>;
  needs: Needs;
}

interface Answer {
  start: number;
  end: number;
  facts: CallFacts;
}

/** One token. */
const CLEARED = "-";
/** A prompt that shrinks by less than this may only have lost a reminder or a tool. */
const MIN_CLEARED_TOKENS = 2000;

function tokenUseAt(items: readonly Item[], index: number): TokenUse {
  const role = items[index]?.role;
  if (role === "assistant" || role === "call") return role;
  if (role === "system") return "overhead";
  const kind = readItem(items, index).find((part) => typeof part !== "string")?.kind;
  if (!kind || kind === "prose") return role === "user" ? "user" : "other";
  return kind === "listing" ? "search" : kind;
}

/** Where each answer of the model begins and ends. A history that stops at a prompt has an empty one to come. */
function answersIn(items: readonly Item[], { callOf }: Conversation): Answer[] {
  const answers: { turn: number; start: number; end: number }[] = [];
  for (const [index, { turn, role }] of items.entries()) {
    if (turn > (answers.at(-1)?.turn ?? 0)) answers.push({ turn, start: index, end: index });
    const answer = answers.at(-1);
    if (answer && (role === "assistant" || role === "call")) answer.end = index + 1;
  }
  const { length } = items;
  const last = items.at(-1);
  if (last?.role === "user" || last?.role === "tool") answers.push({ turn: last.turn + 1, start: length, end: length });
  return answers.flatMap(({ turn, start, end }) => {
    const facts = start > 0 && callOf(turn);
    return facts ? { start, end, facts } : [];
  });
}

/** Learns each model's tokens from what results added to its prompts. A transcript has no whole prompt to learn from. */
function calibrate(ratios: Map<string, TokenRatio>, answers: Answer[], items: readonly Item[], tokens: number[]): void {
  for (const [at, { start, facts }] of answers.entries()) {
    const before = answers[at - 1];
    const last = before?.facts.model === facts.model ? before.facts.usage : undefined;
    if (!before || !last || !facts.usage || items.slice(before.end, start).some(({ role }) => role !== "tool"))
      continue;
    const answer = last.completionTokens;
    const growth = { known: last.promptTokens + answer, answer, results: sum(tokens.slice(before.end, start)) };
    ratios.set(
      facts.model,
      withSample(ratios.get(facts.model) ?? UNCALIBRATED, { theirs: facts.usage.promptTokens, growth }),
    );
  }
}

export async function callsOf(
  conversation: Conversation,
  measurer: Measurer,
  ratios: Map<string, TokenRatio>,
): Promise<Calls | undefined> {
  const whole = conversation.dialect.read(conversation.body);
  if (!whole) return undefined;
  const sizesOf = async (items: Item[]) => (await measurer.items(items.map(unshortened))).map(({ before }) => before);
  const tokens = await sizesOf(whole.items);
  const head = sum(await measurer.tools(whole.head.tools)) + sum(await sizesOf(whole.head.system));
  const shown = await measurer.fixtures(whole.thinking.map(({ text }) => text));
  const thoughts = new Map(whole.thinking.map((block, at) => [block, shown[at] ?? 0]));
  const uses = whole.items.map((_, index) => tokenUseAt(whole.items, index));
  const answers = answersIn(whole.items, conversation);
  calibrate(ratios, answers, whole.items, tokens);

  const { links } = new Threads().receive(whole).thread;
  const needs = new Needs(whole.items);
  const calls: Call[] = [];
  let items: readonly Item[] = whole.items;
  for (const { start, end, facts } of answers) {
    const { model, usage } = facts;
    const previous = calls.at(-1);
    const ratio = ratioFor(ratios.get(model) ?? UNCALIBRATED);
    const keepsThinking = facts.thought !== undefined || rebillsThinking(model);
    const thinkingFrom = keepsThinking ? 0 : taskStart({ ...whole, items: whole.items.slice(0, start) });
    const thinking = sumBy([...thoughts], ([{ after }, size]) => (after >= thinkingFrom && after < start ? size : 0));
    const unexplained = () => (usage?.promptTokens ?? 0) - thinking - ratio * sum(tokens.slice(0, start));

    // A transcript keeps the results that its client has cleared. The usage shows when, and how much.
    const shrank =
      usage && previous?.usage && previous.model === model && usage.promptTokens < previous.usage.promptTokens;
    const missing = shrank ? (previous.overhead - unexplained()) / ratio : 0;
    if (missing > MIN_CLEARED_TOKENS) items = withOldestCleared(items, tokens, missing, previous?.length ?? 0);

    const known = ratio * head + (conversation.headTokens ?? 0);
    const overhead = Math.max(known, usage ? unexplained() : (previous?.overhead ?? 0));
    const tokensByUse: Call["tokensByUse"] = { overhead, thinking };
    for (const [index, use] of uses.slice(0, start).entries())
      tokensByUse[use] = (tokensByUse[use] ?? 0) + ratio * (tokens[index] ?? 0);

    const blocks = whole.thinking.filter(({ after }) => after >= start && after < Math.max(end, start + 1));
    const seen = ratio * (sum(tokens.slice(start, end)) + sumBy(blocks, (block) => thoughts.get(block) ?? 0));
    const output = usage?.completionTokens ?? facts.output ?? seen;
    for (const [at, block] of blocks.entries()) {
      const unseen = at ? 0 : (facts.thought ?? Math.max(output - seen, 0));
      thoughts.set(block, ratio * (thoughts.get(block) ?? 0) + unseen);
    }
    const key = hash("sha1", `${model} ${links[end - 1]}`, "base64");
    const action = needs.actionAt(start, end);
    calls.push({ ...facts, key, items, length: start, thinkingFrom, overhead, ratio, output, tokensByUse, action });
  }
  return { whole, calls, thoughts, needs };
}

/** Clients clear their oldest results first. `tokens` is brought up to date. */
function withOldestCleared(items: readonly Item[], tokens: number[], wanted: number, end: number): Item[] {
  let left = wanted;
  return items.map((item, index) => {
    const size = tokens[index] ?? 0;
    if (item.role !== "tool" || index >= end || size <= 1 || left < size / 2) return item;
    left -= size;
    tokens[index] = 1;
    return { ...item, text: CLEARED, [IDENTITY]: undefined };
  });
}

export const promptOf = (whole: Prompt, { items, length }: Call): Prompt => ({
  ...whole,
  items: items.slice(0, length),
  thinking: whole.thinking.filter(({ after }) => after < length),
});

import { sumBy } from "es-toolkit";
import { rebillsThinking } from "../accounting/model-names.ts";
import { factsOf } from "../compression/aging/facts.ts";
import { CHARS_PER_TOKEN, charsOf } from "../prompt/estimate.ts";
import type { Item } from "../prompt/item.ts";
import { type Prompt, turnOf } from "../prompt/prompt.ts";
import { isKnownAs } from "../reading/conventions.ts";
import { FENCED_COMMAND } from "../reading/read-item.ts";
import type { Draft, Turn } from "./turn.ts";

/** Too few rather than too many, so that the thinking in an answer is never overrated. */
const CHARS_PER_ANSWER_TOKEN = 3;

/** Where the task under way began: at the user's last message that no tool round was open for. */
export function taskStart({ items }: Prompt): number {
  const inRound = new Set(items.flatMap(({ role, turn }) => (role === "call" || role === "tool" ? turn : [])));
  // An agent without tool calls writes its command in the answer, and what follows comes from its harness.
  if (!inRound.size)
    for (const { role, text, turn } of items) if (role === "assistant" && FENCED_COMMAND.test(text)) inRound.add(turn);
  return items.findLastIndex(
    ({ role, turn }, index) => role === "user" && !inRound.has(turn) && factsOf(items, index)?.kind === "prose",
  );
}

const beginsRound = (prompt: Prompt): boolean => prompt.items[taskStart(prompt)]?.turn === turnOf(prompt);

/** A notice from the agent's harness follows a closed round too, but the work goes on. */
export function beginsTask(prompt: Prompt): boolean {
  const now = turnOf(prompt);
  const isNotice = ({ role, turn, text }: Item) => turn === now && role === "user" && isKnownAs("notice", text);
  return beginsRound(prompt) && !prompt.items.some(isNotice);
}

/** Adds the thinking of the last answer: what was billed as its output, and does not show in it. */
export function withThought({ prompt, past, model }: Turn, draft: Draft): Draft {
  if (!prompt.thinking.length) return draft;
  const { length } = past.sent.forms;
  const blocks = prompt.thinking.filter(({ after }) => after >= length);
  const answer = prompt.items.slice(length).filter(({ role }) => role === "assistant" || role === "call");
  const unseen = (past.parent?.completionTokens ?? 0) - sumBy(answer, charsOf) / CHARS_PER_ANSWER_TOKEN;
  const shown = sumBy(blocks, ({ text }) => text.length) / CHARS_PER_TOKEN;
  const thought = { ...draft.notes.thought };
  if (blocks.length) thought.open += Math.round(Math.max(unseen, shown));
  if (beginsRound(prompt)) {
    if (rebillsThinking(model)) thought.closed += thought.open;
    thought.open = 0;
  }
  return { ...draft, notes: { ...draft.notes, thought } };
}

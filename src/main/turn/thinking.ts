// Thinking never goes out over history that it was not made on. This file is where that is held.
import { negate } from "es-toolkit";
import { bindsThinking } from "../accounting/model-names.ts";
import type { Notes } from "../ledger/sent.ts";
import type { SentItem } from "../prompt/item.ts";
import { lastSigned, type Prompt, type Thinking } from "../prompt/prompt.ts";
import type { Draft, Turn } from "./turn.ts";

type Arrival = Pick<Turn, "prompt" | "past" | "model">;

/** The count of thinking, once that of earlier tasks has been left out, or all of it. */
export function withoutThought({ closed, open, dropped }: Notes["thought"], all: boolean): Notes["thought"] {
  return { closed: 0, open: all ? 0 : open, dropped: dropped + closed + (all ? open : 0) };
}

/** All of it goes, since the thinking to come may follow no gap. */
const voided = (notes: Notes, { items }: Prompt): Notes => ({
  ...notes,
  thinkingFrom: items.length,
  thought: notes.bound ? withoutThought(notes.thought, true) : notes.thought,
});

/** Whether there is thinking from requests that went past Pith, and so over the originals. */
function hasStrayed({ prompt, past: { sent, settled } }: Arrival): boolean {
  const answered = prompt.items[settled]?.turn ?? Infinity;
  const newest = prompt.items[lastSigned(prompt)]?.turn ?? 0;
  const { styles, system, thinkingFrom, thinkingKeptFrom } = sent.notes;
  const isChanged = () =>
    styles || thinkingFrom || thinkingKeptFrom || [...sent.forms, ...Object.values(system)].some(Boolean);
  return newest > answered && !prompt.compacted && Boolean(isChanged());
}

/** The conversation's notes, with the thinking voided whose history cannot be known. */
export function notesOnArrival(turn: Arrival): Notes {
  const { past, prompt, model } = turn;
  const notes = { ...past.sent.notes, bound: past.sent.notes.bound || bindsThinking(model) };
  return lastSigned(prompt) >= 0 && (past.forgotten || hasStrayed(turn)) ? voided(notes, prompt) : notes;
}

/** How many items must stay as they are for the thinking that is still sent to hold; -1 if the head may change too. */
export function protectedLength({ prompt, past }: Arrival, notes: Notes): number {
  const after = lastSigned(prompt);
  const isLive = after >= Math.max(notes.thinkingFrom, notes.thinkingKeptFrom);
  // Whoever made the thinking of a conversation that is new to Pith may check it later.
  return isLive && (notes.bound || !past.parent) ? after : -1;
}

function firstChange(last: Draft, draft: Draft): number | undefined {
  const differsFrom = (sent: SentItem[]) => (entry: SentItem, at: number) => entry.form?.text !== sent[at]?.form?.text;
  if (draft.notes.styles?.text !== last.notes.styles?.text || draft.system.some(differsFrom(last.system))) return -1;
  const at = draft.items.findIndex(differsFrom(last.items));
  return at < 0 ? undefined : at;
}

/** The last word on a draft: whichever stage changed the history, the thinking that was made on it is void. */
export function guardThinking({ prompt }: Arrival, last: Draft, draft: Draft): Draft {
  const changed = firstChange(last, draft) ?? Infinity;
  const voids = changed < lastSigned(prompt);
  const { thinkingKeptFrom } = draft.notes;
  const dropped = prompt.thinking.find(({ after }) => after >= last.notes.thinkingKeptFrom && after < thinkingKeptFrom);
  return {
    ...draft,
    changedAt: Math.min(changed, dropped?.after ?? Infinity),
    notes: voids ? voided(draft.notes, prompt) : draft.notes,
  };
}

/** A model that checks nothing still gets what is only void. */
function keeps(notes: Notes, model: string): (thinking: Thinking) => boolean {
  const checks = notes.thinkingFrom > 0 && (notes.bound || bindsThinking(model));
  return ({ after, signature }) =>
    after >= notes.thinkingKeptFrom && !(checks && signature && after < notes.thinkingFrom);
}

export const liveThinking = ({ prompt, model }: Arrival, notes: Notes): Thinking[] =>
  prompt.thinking.filter(keeps(notes, model));

export const omittedThinking = ({ thinking }: Prompt, notes: Notes, model: string): Thinking[] =>
  thinking.filter(negate(keeps(notes, model)));

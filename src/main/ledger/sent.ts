import { isEqual } from "es-toolkit";
import type { Form } from "../prompt/item.ts";

/** What a conversation carries from request to request, beside its forms. Indexes count the history's items. */
export interface Notes {
  /** The form of each item of the system prompt, by its text; null where it went as it came. */
  system: Record<string, Form | null>;
  styles: { ids: string[]; text: string } | null;
  /** Thinking before this index was made on other history, so a model that checks that does not get it. */
  thinkingFrom: number;
  /** Thinking before this index left at a checkpoint, for every model. */
  thinkingKeptFrom: number;
  /** About how many tokens of thinking are sent, from earlier tasks and from the one under way, and left out. */
  thought: { closed: number; open: number; dropped: number };
  /** A model that binds its thinking has taken part. */
  bound: boolean;
  /** Results that the agent fetched again because of what Pith had left out. */
  refetched: number[];
  /** The files that it missed, which stay whole. */
  missedFiles: string[];
  /** The conversation has been seen in a mode that ages. */
  ages: boolean;
  /** About what Pith has saved so far, net of checkpoints, in characters at the input price. */
  balance: number;
}

/** What one request sent. */
export interface Sent {
  /** One place for each of its items. */
  forms: readonly (Form | undefined)[];
  notes: Notes;
}

/** A ledger entry's contents: how its request differs from the one that it extends. This is a stored format. */
export interface Delta {
  forms: [index: number, form: Form | null][];
  notes: Partial<Notes>;
}

export const NOTHING_SENT: Sent = {
  forms: [],
  notes: {
    system: {},
    styles: null,
    thinkingFrom: 0,
    thinkingKeptFrom: 0,
    thought: { closed: 0, open: 0, dropped: 0 },
    bound: false,
    refetched: [],
    missedFiles: [],
    ages: false,
    balance: 0,
  },
};

export function deltaBetween(before: Sent, after: Sent): Delta {
  const forms: Delta["forms"] = [];
  for (const [index, form] of after.forms.entries())
    if (form !== before.forms[index]) forms.push([index, form ?? null]);
  const changed = Object.entries(after.notes).filter(
    ([key, value]) => !isEqual(value, before.notes[key as keyof Notes]),
  );
  return { forms, notes: Object.fromEntries(changed) };
}

/** What was sent for `length` items, from the deltas of their requests, oldest first. */
export function sentFrom(length: number, deltas: readonly Delta[]): Sent {
  const forms = new Map(deltas.flatMap((delta) => delta.forms));
  const notes = { ...NOTHING_SENT.notes };
  for (const delta of deltas) Object.assign(notes, delta.notes);
  return { forms: Array.from({ length }, (_, index) => forms.get(index) ?? undefined), notes };
}

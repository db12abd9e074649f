import { isEqual } from "es-toolkit";
import type { Form, Item, SentItem } from "../prompt/item.ts";

/** What a conversation carries from request to request, beside its forms. Indexes count history items. */
export interface Notes {
  /** The form of each system-prompt item, by its text; null where it went as it came. */
  system: Record<string, Form | null>;
  styles: { ids: string[]; text: string } | null;
  /** Thinking before this index was voided by a checkpoint. */
  thinkingFrom: number;
  /** Results that the agent fetched again because of what Pith had left out. */
  refetched: number[];
  /** The conversation has been seen in a mode that ages. */
  ages: boolean;
}

/** What one request sent. */
export interface Sent {
  history: SentItem[];
  notes: Notes;
}

/** A ledger entry's contents: how its request differs from the one that it extends. This is a stored format. */
export interface Delta {
  forms: [index: number, form: Form | null][];
  notes: Partial<Notes>;
}

export const NOTHING_SENT: Sent = {
  history: [],
  notes: { system: {}, styles: null, thinkingFrom: 0, refetched: [], ages: false },
};

export function deltaBetween(before: Sent, after: Sent): Delta {
  const forms: Delta["forms"] = [];
  for (const [index, { form }] of after.history.entries()) {
    if (form !== before.history[index]?.form) forms.push([index, form ?? null]);
  }
  const changed = Object.entries(after.notes).filter(
    ([key, value]) => !isEqual(value, before.notes[key as keyof Notes]),
  );
  return { forms, notes: Object.fromEntries(changed) };
}

/** What was sent for `history`, from the deltas of its requests, oldest first. */
export function sentFrom(history: readonly Item[], deltas: readonly Delta[]): Sent {
  const forms = new Map(deltas.flatMap((delta) => delta.forms));
  const notes = { ...NOTHING_SENT.notes };
  for (const delta of deltas) Object.assign(notes, delta.notes);
  return { history: history.map((item, index) => ({ item, form: forms.get(index) ?? undefined })), notes };
}

import { crc32 } from "node:zlib";
import { range } from "es-toolkit";
import { replaySystem } from "../ledger/system-forms.ts";
import { type Form, readable, type SentItem, unshortened } from "../prompt/item.ts";
import { notesOnArrival, protectedLength } from "./thinking.ts";
import type { Draft, Turn } from "./turn.ts";

/** The indexes of what may be shortened in this request. */
export type Fresh = Record<"system" | "items", number[]>;

type Replayed = Pick<Turn, "prompt" | "past" | "model">;

/** A reference stands for at least this much of its source. */
const MIN_SOURCE_CHARS = 400;

/** The arguments of the calls that a form points to. */
const calledBy = ({ refersBack = [] }: Form, items: readonly SentItem[], index: number) =>
  refersBack.flatMap((back) =>
    items[index - back]?.item.role === "call" ? readable(items[index - back]?.item.call?.input) : [],
  );

export function withCallsSum(form: Form, items: readonly SentItem[], index: number): Form {
  const calls = calledBy(form, items, index);
  return calls.length ? { ...form, callsSum: crc32(calls.join()) } : form;
}

/** The prompt exactly as it last went, with what is new as it came. */
export function asLastSent(turn: Replayed): Draft {
  const { prompt, past } = turn;
  return {
    system: replaySystem(prompt.head.system, past.sent.notes.system).sent,
    items: prompt.items.map((item, index) => ({ item, form: past.sent.forms[index] })),
    notes: notesOnArrival(turn),
    worked: new Map(),
    skips: [],
    misses: [],
  };
}

/** What stands of the last request: all of it, but for references to text that is gone, and what the plan restores. */
export function replay(turn: Turn, last: Draft): { draft: Draft; fresh: Fresh } {
  const { prompt, past, plan } = turn;
  const head = replaySystem(prompt.head.system, past.sent.notes.system);
  const kept = protectedLength(turn, last.notes);
  function dangles(form: Form, index: number): boolean {
    if (head.changed && form.refersBack?.some((back) => back > index)) return true;
    const calls = calledBy(form, last.items, index);
    return form.callsSum === undefined
      ? calls.some(({ length }) => length < MIN_SOURCE_CHARS)
      : form.callsSum !== crc32(calls.join());
  }
  const stands = ({ form }: SentItem, index: number) =>
    !form || !((plan.restores && index >= kept) || (form.refersBack && dangles(form, index)));
  const draft = {
    ...last,
    items: last.items.map((entry, index) => (stands(entry, index) ? entry : unshortened(entry.item))),
  };
  if (plan.restores && kept < 0) {
    draft.system = prompt.head.system.map(unshortened);
    draft.notes = { ...draft.notes, styles: null };
  }

  draft.skips = plan.downgrade ? [{ step: "aging", reason: plan.downgrade }] : [];
  if (kept > past.settled && plan.pipeline.length) {
    draft.skips.push({ step: "all", reason: "text before a signed thinking block stays as it came" });
  }
  const system = kept < 0 && past.settled === past.sent.forms.length ? head.fresh : [];
  return { draft, fresh: { system, items: range(Math.max(past.settled, kept), draft.items.length) } };
}

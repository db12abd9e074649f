import { range } from "es-toolkit";
import { bindsThinking } from "../accounting/model-names.ts";
import { replaySystem } from "../ledger/system-forms.ts";
import { type SentItem, unshortened } from "../prompt/item.ts";
import { lastSigned } from "../prompt/prompt.ts";
import type { Draft, Turn } from "./turn.ts";

/** The indexes of what may be shortened in this request. */
export type Fresh = Record<"system" | "items", number[]>;

/** How many items the newest live thinking block depends on, or -1 if there is none. */
function lastThinking({ prompt, past }: Turn): number {
  const after = lastSigned(prompt);
  return after < past.sent.notes.thinkingFrom ? -1 : after;
}

/** The prompt with the forms that stand. */
export function replay(turn: Turn): { draft: Draft; fresh: Fresh } {
  const { past, plan } = turn;
  const { thread, parent, settled } = past;
  const head = replaySystem(thread.system, past.sent.notes.system);
  let { notes, history } = past.sent;
  let system = head.sent;
  let items = history.concat(thread.history.slice(history.length).map(unshortened));
  const original = (entry: SentItem) => (entry.form ? unshortened(entry.item) : entry);

  if (head.changed) {
    items = items.map((entry, index) =>
      entry.form?.refersBack?.some((back) => back > index) ? original(entry) : entry,
    );
  }
  const bound = !parent || bindsThinking(turn.model) ? lastThinking(turn) : -1;
  if (plan.restores) {
    items = items.map((entry, index) => (index >= bound ? original(entry) : entry));
    if (bound < 0) [system, notes] = [system.map(original), { ...notes, styles: null }];
  }

  const skips = plan.downgrade ? [{ step: "aging", reason: plan.downgrade }] : [];
  if (bound > settled && plan.pipeline.length) {
    skips.push({ step: "all", reason: "text before a signed thinking block stays as it came" });
  }
  return {
    draft: { system, items, notes, worked: new Map(), skips },
    fresh: {
      system: bound < 0 && settled === history.length ? head.fresh : [],
      items: range(Math.max(settled, bound), items.length),
    },
  };
}

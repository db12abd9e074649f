import { sumBy } from "es-toolkit";
import type { Stretch } from "../accounting/savings.ts";
import { type Sizes, totalOf } from "./sizes.ts";
import type { Draft, Turn } from "./turn.ts";

/** A prompt without Pith and with it, in the provider's tokens: its head, and then each item. */
export interface Layout {
  stretches: Stretch[];
  /** How many of them the request before had too. */
  replayed: number;
  /** The first that goes otherwise than it did then. */
  changedAt?: number;
  /** What Pith added or caused, by the stretch that holds it. */
  losses: { engine: string; technique: string; tokens: [stretch: number, tokens: number][] }[];
  /** Nothing is new in the prompt but what the agent fetched again. */
  extraCall: boolean;
}

/** Our count of the head may fall short of the provider's by this much. */
const HEAD_MARGIN = 1.7;

export const headAtMost = ({ stretches }: Layout): number => (stretches[0]?.after ?? 0) * HEAD_MARGIN;

export function layoutOf({ past }: Turn, draft: Draft, sizes: Sizes, ratio: number, watchOnly: boolean): Layout {
  const { system, items, tools, ownTools, styles } = sizes;
  const { thought, thinkingFrom, thinkingKeptFrom } = draft.notes;
  const known = past.sent.forms.length;
  // Under watch-only the agent saw everything, so it repeated no call for want of what was left out.
  const refetched = new Set(watchOnly ? [] : draft.notes.refetched);
  const stretches = [
    { before: tools - ownTools + totalOf(system, "before"), after: tools + totalOf(system, "after") + styles },
    ...items.map(({ before, after }, index) => ({ before: refetched.has(index) ? 0 : before, after })),
  ].map(({ before, after }) => ({ before: before * ratio, after: after * ratio }));

  // Thinking is known from the usage, so it is in the provider's tokens already. That of the last answer is new text.
  const sumOf = (notes: typeof thought) => sumBy(Object.values(notes), (tokens) => tokens);
  const kept = thought.closed + thought.open;
  const newest = Math.min(Math.max(sumOf(thought) - sumOf(past.sent.notes.thought), 0), kept);
  function add(at: number, before: number, after = before): void {
    const stretch = stretches[Math.min(at, items.length)] as Stretch;
    stretch.before += before;
    stretch.after += after;
  }
  add(Math.min(Math.max(thinkingFrom, thinkingKeptFrom), known), thought.dropped, 0);
  add(known, kept - newest);
  add(known + 1, newest);

  const asked = items.flatMap(({ item: { role } }, index) =>
    index >= known && (role === "tool" || role === "user") ? index : [],
  );
  const changedAt = draft.changedAt ?? Infinity;
  return {
    stretches,
    replayed: past.parent ? 1 + known : 0,
    changedAt: changedAt < known ? 1 + changedAt : undefined,
    losses: [
      { engine: "styles", technique: "outputStyles", tokens: [[0, styles * ratio]] },
      { engine: "recall", technique: "recallTool", tokens: [[0, ownTools * ratio]] },
      {
        engine: "recall",
        technique: "refetched",
        tokens: [...refetched].map((index) => [1 + index, (items[index]?.before ?? 0) * ratio]),
      },
    ],
    extraCall: asked.length > 0 && asked.every((index) => refetched.has(index)),
  };
}

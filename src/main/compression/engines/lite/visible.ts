import { range } from "es-toolkit";
import type { Item, SentItem } from "../../../prompt/item.ts";
import type { Line } from "../../../reading/gutter.ts";
import { addPlace, isDistinctive, itemsSharing, signOf } from "./signs.ts";
import { type Source, sourceAt } from "./sources.ts";

export interface Place {
  source: Source;
  line: number;
}

/** Each call's place among those of a prompt, as far as that has been read. */
const callOrders = new WeakMap<readonly SentItem[], { read: number; places: Map<string, number> }>();

/** The earlier text that has lines in common with a new passage. */
export class Visible {
  /** For each source, its index in the prompt and all parts of its result. */
  readonly positions = new Map<Source, { index: number; parts: Source[] }>();
  readonly #earlier: readonly SentItem[];
  readonly #places = new Map<string, Place[]>();

  constructor(earlier: readonly SentItem[], lines: readonly Line[]) {
    this.#earlier = earlier;
    const wanted = new Set(lines.filter(isDistinctive).map(signOf));
    for (const index of itemsSharing(earlier, wanted)) {
      const source = sourceAt(earlier, index);
      if (!source) continue;
      this.positions.set(source, { index, parts: this.#partsAt(index) });
      for (const [line, known] of source.lines.entries()) {
        if (isDistinctive(known) && wanted.has(signOf(known))) addPlace(this.#places, known.content, { source, line });
      }
    }
  }

  /** A line's first place and its latest few. */
  find({ content }: Line): readonly Place[] {
    return this.#places.get(content) ?? [];
  }

  /** How many calls lie between the one at `index` and this item's. An agent without tools makes one a turn. */
  callsBack(index: number, item: Item): number {
    const theirs = this.#earlier[index]?.item;
    if (!item.call || !theirs?.call) return item.turn - (theirs?.turn ?? 0);
    const order = callOrders.get(this.#earlier) ?? { read: 0, places: new Map<string, number>() };
    callOrders.set(this.#earlier, order);
    const { places } = order;
    for (; order.read < this.#earlier.length; order.read++) {
      const id = this.#earlier[order.read]?.item.call?.id;
      if (id !== undefined && !places.has(id)) places.set(id, places.size);
    }
    return (places.get(item.call.id) ?? places.size) - (places.get(theirs.call.id) ?? 0);
  }

  #partsAt(index: number): Source[] {
    const { role, call } = this.#earlier[index]?.item ?? {};
    const isPart = (at: number) =>
      call && this.#earlier[at]?.item.role === role && this.#earlier[at]?.item.call?.id === call.id;
    let [first, last] = [index, index];
    while (isPart(first - 1)) first--;
    while (isPart(last + 1)) last++;
    return range(first, last + 1).flatMap((at) => sourceAt(this.#earlier, at) ?? []);
  }
}

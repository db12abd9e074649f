import { range } from "es-toolkit";
import { type Item, identityOf, type SentItem } from "../../../prompt/item.ts";
import { isMarker } from "../../../prompt/notes.ts";
import type { Line } from "../../../reading/gutter.ts";
import { type Source, sourceAt } from "./sources.ts";

export interface Place {
  source: Source;
  line: number;
}

const MIN_KEY_CHARS = 12;
const SIEVE_MASK = 0xfff;
const PLACES_PER_LINE = 6;
/** Fewer lines in common than this cannot make a reference. */
const MIN_COMMON_LINES = 4;

/** Short lines, such as a closing brace, are everywhere and identify nothing. */
export const isDistinctive = ({ content }: Line): boolean =>
  content.trim().length >= MIN_KEY_CHARS && !isMarker(content);

/** Of a line's length and a few of its characters. Equal lines have equal signs, which is all that a sieve needs. */
function signOf({ content }: Line): number {
  let sign = content.length;
  for (let at = content.length - 1, step = (content.length >> 4) + 1; at >= 0; at -= step) {
    sign = (Math.imul(sign, 31) + content.charCodeAt(at)) & 0x3fffffff;
  }
  return sign;
}

/** Four bytes a line is all that is kept of a conversation's sources from one request to the next. */
const signs = new WeakMap<object, Int32Array>();
const TOO_FEW = new Int32Array();

function signsAt(prompt: readonly SentItem[], index: number, { item, form }: SentItem): Int32Array {
  const key = form ?? identityOf(item);
  let own = signs.get(key);
  if (!own) {
    const lines = sourceAt(prompt, index)?.lines.filter(isDistinctive) ?? [];
    own = lines.length < MIN_COMMON_LINES ? TOO_FEW : Int32Array.from(lines, signOf);
    signs.set(key, own);
  }
  return own;
}

/** The earlier text that has lines in common with a new passage. */
export class Visible {
  /** For each source, its index in the prompt and all parts of its result. */
  readonly positions = new Map<Source, { index: number; parts: Source[] }>();
  readonly #earlier: readonly SentItem[];
  readonly #places = new Map<string, Place[]>();

  constructor(earlier: readonly SentItem[], lines: readonly Line[]) {
    this.#earlier = earlier;
    const wanted = new Set(lines.filter(isDistinctive).map(signOf));
    // Every earlier line is tried, and most can be refused without hashing.
    const sieve = new Uint8Array(SIEVE_MASK + 1);
    for (const sign of wanted) sieve[sign & SIEVE_MASK] = 1;
    for (const [index, sent] of wanted.size ? earlier.entries() : []) {
      let common = 0;
      for (const sign of signsAt(earlier, index, sent)) if (sieve[sign & SIEVE_MASK] && wanted.has(sign)) common++;
      const source = common >= MIN_COMMON_LINES && sourceAt(earlier, index);
      if (!source) continue;
      this.positions.set(source, { index, parts: this.#partsAt(index) });
      for (const [line, known] of source.lines.entries()) {
        if (isDistinctive(known) && wanted.has(signOf(known))) this.#add(known.content, { source, line });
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
    const ids = [
      ...new Set([...this.#earlier.map((sent) => sent.item.call?.id), item.call.id].filter((id) => id !== undefined)),
    ];
    return ids.indexOf(item.call.id) - ids.indexOf(theirs.call.id);
  }

  #add(content: string, place: Place): void {
    const places = this.#places.get(content);
    if (!places) this.#places.set(content, [place]);
    else if (places.push(place) > PLACES_PER_LINE) places.splice(1, 1);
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

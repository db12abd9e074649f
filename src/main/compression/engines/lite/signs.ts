import { identityOf, type SentItem } from "../../../prompt/item.ts";
import { isMarker } from "../../../prompt/notes.ts";
import type { Line } from "../../../reading/gutter.ts";
import { sourceAt } from "./sources.ts";

const MIN_KEY_CHARS = 12;
/** Fewer lines in common than this cannot make a reference. */
const MIN_COMMON_LINES = 4;
/** A line is remembered at its first place and its latest few. */
const PLACES_PER_LINE = 6;
/** A turn has few new results, and to scan for each is quicker than to build an index. A whole history has many. */
const MAX_SCANS = 16;
const SIEVE_MASK = 0xfff;

/** Short lines, such as a closing brace, are everywhere and identify nothing. */
export const isDistinctive = ({ content }: Line): boolean =>
  content.trim().length >= MIN_KEY_CHARS && !isMarker(content);

/** Equal lines have equal signs, which is all that a sieve needs. A long line is only sampled. */
export function signOf({ content }: Line): number {
  let sign = content.length;
  for (let at = content.length - 1, step = (content.length >> 7) + 1; at >= 0; at -= step) {
    sign = (Math.imul(sign, 31) + content.charCodeAt(at)) & 0x3fffffff;
  }
  return sign;
}

export function addPlace<Key, Place>(places: Map<Key, Place[]>, key: Key, place: Place): void {
  const known = places.get(key);
  if (!known) places.set(key, [place]);
  else if (known.push(place) > PLACES_PER_LINE) known.splice(1, 1);
}

/** Four bytes a line is all that is kept of a conversation's sources from one request to the next. */
const signs = new WeakMap<object, Int32Array>();
const TOO_FEW = new Int32Array();

function signsAt(prompt: readonly SentItem[], index: number): Int32Array {
  const { item, form } = prompt[index] as SentItem;
  const key = form ?? identityOf(item);
  let own = signs.get(key);
  if (!own) {
    const lines = sourceAt(prompt, index)?.lines.filter(isDistinctive) ?? [];
    own = lines.length < MIN_COMMON_LINES ? TOO_FEW : Int32Array.from(lines.map(signOf));
    signs.set(key, own);
  }
  return own;
}

/** For a prompt that grows as its items are shortened. */
const searches = new WeakMap<readonly SentItem[], { count: number; indexed: number; places: Map<number, number[]> }>();

/** The indexes, in order, of the items that have enough of these signs. */
export function itemsSharing(prompt: readonly SentItem[], wanted: ReadonlySet<number>): number[] {
  if (!wanted.size) return [];
  const search = searches.get(prompt) ?? { count: 0, indexed: 0, places: new Map<number, number[]>() };
  searches.set(prompt, search);
  const common = new Map<number, number>();
  const count = (index: number) => common.set(index, (common.get(index) ?? 0) + 1);
  if (++search.count <= MAX_SCANS) {
    const sieve = new Uint8Array(SIEVE_MASK + 1);
    for (const sign of wanted) sieve[sign & SIEVE_MASK] = 1;
    for (const index of prompt.keys()) {
      for (const sign of signsAt(prompt, index)) if (sieve[sign & SIEVE_MASK] && wanted.has(sign)) count(index);
    }
  } else {
    for (; search.indexed < prompt.length; search.indexed++) {
      for (const sign of signsAt(prompt, search.indexed)) addPlace(search.places, sign, search.indexed);
    }
    for (const sign of wanted) search.places.get(sign)?.forEach(count);
  }
  return [...common.keys()].filter((index) => (common.get(index) ?? 0) >= MIN_COMMON_LINES).sort((a, b) => a - b);
}

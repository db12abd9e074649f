import type { Item, SentItem } from "../../../prompt/item.ts";
import { isMarker } from "../../../prompt/notes.ts";
import type { Line } from "../../../reading/gutter.ts";
import { type Source, sourceAt } from "./sources.ts";

export interface Place {
  source: Source;
  line: number;
}

const MIN_KEY_CHARS = 12;
const PLACES_PER_LINE = 6;
const MAX_INDEXED_LINES = 200_000;

/** Short lines, such as a closing brace, are everywhere and identify nothing. */
export const isDistinctive = ({ content }: Line): boolean =>
  content.trim().length >= MIN_KEY_CHARS && !isMarker(content);

/** Where each distinctive line stands: its first place and its latest few. */
class LineIndex {
  readonly #places = new Map<string, Place[]>();

  add(source: Source, line: number): void {
    const added = source.lines[line];
    if (!added || !isDistinctive(added)) return;
    const places = this.#places.get(added.content);
    if (!places) this.#places.set(added.content, [{ source, line }]);
    else if (places.push({ source, line }) > PLACES_PER_LINE) places.splice(1, 1);
  }

  find({ content }: Line): readonly Place[] {
    return this.#places.get(content) ?? [];
  }
}

/** Everything that a conversation has shown so far. It grows with the conversation, so a turn pays for its own text. */
export class History {
  lines = new LineIndex();
  /** For each source, its index in the prompt, how many calls had been made by then, and all parts of its result. */
  readonly positions = new Map<Source, { index: number; call: number; parts: Source[] }>();
  readonly #entries: SentItem[] = [];
  readonly #calls = new Map<string, number>();
  #indexedLines = 0;
  /** The list that was last taken in. A job only adds to its list, so that one needs no second check. */
  #checked?: readonly SentItem[];

  static readonly #known = new WeakMap<Item, History>();

  static of(earlier: readonly SentItem[]): History {
    const key = earlier[0]?.item;
    const known = (key && History.#known.get(key)) ?? new History();
    const history = known.#checked === earlier || known.#isStartOf(earlier) ? known : new History();
    history.#checked = earlier;
    if (key) History.#known.set(key, history);
    for (const sent of earlier.slice(history.#entries.length)) history.#add(sent);
    return history;
  }

  /** How many calls had been made when this item's call was. An agent without tools makes one a turn. */
  callNumber({ call, turn }: Item): number {
    return call ? (this.#calls.get(call.id) ?? this.#calls.size + 1) : turn;
  }

  #isStartOf(earlier: readonly SentItem[]): boolean {
    return this.#entries.every(({ item, form }, at) => {
      const now = earlier[at];
      return now?.item === item && now.form?.text === form?.text;
    });
  }

  #add(sent: SentItem): void {
    const index = this.#entries.push(sent) - 1;
    const call = this.callNumber(sent.item);
    if (sent.item.call) this.#calls.set(sent.item.call.id, call);
    const source = sourceAt(this.#entries, index);
    if (!source || source.lines.length > MAX_INDEXED_LINES) return;
    this.#indexedLines += source.lines.length;
    if (this.#indexedLines > MAX_INDEXED_LINES) {
      this.lines = new LineIndex();
      this.positions.clear();
      this.#indexedLines = source.lines.length;
    }
    const before = sourceAt(this.#entries, index - 1);
    const previous = before?.label === source.label ? this.positions.get(before) : undefined;
    const parts = previous?.call === call ? previous.parts : [];
    parts.push(source);
    this.positions.set(source, { index, call, parts });
    for (let line = 0; line < source.lines.length; line++) this.lines.add(source, line);
  }
}

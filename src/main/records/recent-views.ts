import { sumBy } from "es-toolkit";
import type { SegmentView } from "../../shared/record.ts";
import { withTexts } from "../store/request-history.ts";

/** What a view or a request takes apart from its texts, roughly. */
const OBJECT_BYTES = 400;
/** A string takes up to two bytes a character. */
const bytesOf = (text: string) => text.length * 2;

/** The newest requests' before/after views. Every turn repeats its history, so equal texts are held once. */
export class RecentViews {
  readonly #maxBytes: number;
  readonly #requests = new Map<string, SegmentView[]>();
  readonly #texts = new Map<string, { text: string; uses: number }>();
  #bytes = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  get(request: string): SegmentView[] | undefined {
    return this.#requests.get(request);
  }

  add(request: string, views: readonly SegmentView[]): void {
    // One request that could never fit must not push out the others.
    if (sumBy(views, ({ before, after }) => OBJECT_BYTES + bytesOf(before) + bytesOf(after)) > this.#maxBytes) return;
    const shared = views.map((view) => withTexts(view, (text) => this.#hold(text)));
    this.#requests.set(request, shared);
    this.#bytes += (views.length + 1) * OBJECT_BYTES;
    for (const [oldest, held] of this.#requests) {
      if (this.#bytes <= this.#maxBytes) break;
      this.#requests.delete(oldest);
      this.#bytes -= (held.length + 1) * OBJECT_BYTES;
      for (const view of held) withTexts(view, (text) => this.#release(text));
    }
  }

  clear(): void {
    this.#requests.clear();
    this.#texts.clear();
    this.#bytes = 0;
  }

  #hold(text: string): string {
    let entry = this.#texts.get(text);
    if (!entry) {
      // A slice would keep alive the whole string that it was cut from.
      entry = { text: structuredClone(text), uses: 0 };
      this.#texts.set(entry.text, entry);
      this.#bytes += bytesOf(text);
    }
    entry.uses++;
    return entry.text;
  }

  #release(text: string): string {
    const entry = this.#texts.get(text);
    if (entry && --entry.uses === 0) {
      this.#texts.delete(text);
      this.#bytes -= bytesOf(text);
    }
    return text;
  }
}

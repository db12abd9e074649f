import { LRUCache } from "lru-cache";
import type { Job } from "../compression/run-job.ts";
import { charsOf } from "../prompt/estimate.ts";
import type { SentItem } from "../prompt/item.ts";

const MAX_CHARS = 8_000_000;
const ITEM_OVERHEAD_CHARS = 300;

/** The value goes along only the first time. */
type Packed = { id: number; value?: object };

/**
 * A job on its way to a worker. Most of it is the same as on the turn before. Sending only what is new saves the copy,
 * and keeps the objects under which the engines cache what they have derived.
 */
export interface PackedJob {
  rest: Omit<Job, "prompt" | "catalog">;
  lists: Record<"prompt" | "filters" | "packs", Packed[]>;
}

export class JobPacker {
  readonly #ids = new WeakMap<object, number>();
  #lastId = 0;

  /** With `whole`, nothing is taken to be on the worker. */
  pack({ prompt, catalog, ...rest }: Job, { whole = false } = {}): PackedJob {
    const packed = (value: object): Packed => {
      const known = this.#ids.get(value);
      const id = known ?? ++this.#lastId;
      this.#ids.set(value, id);
      return known && !whole ? { id } : { id, value };
    };
    const lists = {
      prompt: prompt.map(packed),
      filters: catalog.filters.map(packed),
      packs: catalog.packs.map(packed),
    };
    return { rest, lists };
  }
}

function sizeOf(value: object): number {
  const { item, form } = value as Partial<SentItem>;
  return ITEM_OVERHEAD_CHARS + (item ? charsOf(item) : 0) + (form?.text.length ?? 0);
}

export class JobUnpacker {
  readonly #values = new LRUCache<number, object>({ maxSize: MAX_CHARS, sizeCalculation: sizeOf });

  /** Undefined if a part of the job is no longer here, so that it must be sent whole. */
  unpack({ rest, lists }: PackedJob): Job | undefined {
    const unpacked = (list: Packed[]) => list.map(({ id, value }) => this.#values.get(id) ?? value);
    const [prompt, filters, packs] = [unpacked(lists.prompt), unpacked(lists.filters), unpacked(lists.packs)];
    if ([prompt, filters, packs].some((list) => list.includes(undefined))) return undefined;
    for (const { id, value } of Object.values(lists).flat()) {
      if (value && !this.#values.has(id)) this.#values.set(id, value);
    }
    return { ...rest, prompt, catalog: { filters, packs } } as Job;
  }
}

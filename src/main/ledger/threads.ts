import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Item } from "../prompt/item.ts";
import type { Prompt } from "../prompt/prompt.ts";
import type { Sent } from "./sent.ts";

const MAX_THREADS = 64;
const MAX_CHARS = 6_000_000;
const SEGMENT_OVERHEAD_CHARS = 300;

/** A conversation as last received. */
export interface Thread {
  system: Item[];
  history: Item[];
  /** The hash chain: each link covers the history up to and including its item. */
  links: string[];
  /** What went out, and its ledger entry unless that could not be written. */
  outcome?: { sent: Sent; entry?: number };
}

export interface Received {
  thread: Thread;
  /** The thread in memory that shares most with this one, and how many history items that is. */
  nearest?: Thread;
  shared: number;
}

const same = (a: Item, b: Item) => a.text === b.text && a.role === b.role && a.call?.id === b.call?.id;

function sharedLength(a: readonly Item[], b: readonly Item[]): number {
  const at = a.findIndex((item, index) => {
    const other = b[index];
    return !other || !same(item, other) || item.turn !== other.turn;
  });
  return at < 0 ? a.length : at;
}

// Text can hold lone surrogates, which UTF-8 cannot tell apart; the length and the chain's position still must match.
const linkOf = (previous: string, { role, call, text }: Item) =>
  hash("sha256", `${previous} ${role} ${call?.id.length} ${call?.id} ${text}`, "base64");

/**
 * Recent conversations, in bounded memory. Comparing text is far cheaper than hashing it, so a request takes over the
 * links, and the item objects, of the part that it shares with one of them.
 */
export class Threads {
  readonly #recent = new LRUCache<Thread, Thread>({
    max: MAX_THREADS,
    maxSize: MAX_CHARS,
    // An outsize conversation displaces the others, rather than being hashed whole on every turn.
    sizeCalculation: ({ system, history }) => Math.min(charsOf(system) + charsOf(history) + 1, MAX_CHARS),
  });

  receive({ head: { system }, items: incoming }: Pick<Prompt, "head" | "items">): Received {
    let nearest: Thread | undefined;
    let shared = 0;
    for (const thread of this.#recent.values()) {
      const length = thread.history.length > shared ? sharedLength(thread.history, incoming) : 0;
      if (length > shared) [nearest, shared] = [thread, length];
    }
    const history = nearest ? nearest.history.slice(0, shared).concat(incoming.slice(shared)) : incoming;
    const links = nearest?.links.slice(0, shared) ?? [];
    for (const item of incoming.slice(shared)) links.push(linkOf(links.at(-1) ?? "", item));
    const known = (item: Item, at: number) => (nearest?.system[at]?.text === item.text ? nearest.system[at] : item);
    return { thread: { system: system.map(known), history, links }, nearest, shared };
  }

  keep({ thread, nearest, shared }: Received): void {
    if (nearest && shared === nearest.history.length) this.#recent.delete(nearest);
    this.#recent.set(thread, thread);
  }

  /** Most recent first. */
  all(): Iterable<Thread> {
    return this.#recent.values();
  }

  clear(): void {
    this.#recent.clear();
  }
}

const charsOf = (items: readonly Item[]) =>
  items.reduce((sum, { text }) => sum + text.length + SEGMENT_OVERHEAD_CHARS, 0);

import { hash } from "node:crypto";
import { crc32 } from "node:zlib";
import { sumBy } from "es-toolkit";
import { LRUCache } from "lru-cache";
import { IDENTITY, type Item } from "../prompt/item.ts";
import type { Prompt } from "../prompt/prompt.ts";
import type { Sent } from "./sent.ts";

/** A conversation that so many requests have passed by has ended. If not, the ledger brings it back. */
const MAX_IDLE_REQUESTS = 1000;
const MAX_CHARS = 80_000_000;
/** The latest conversations keep their text too, since comparing that is quicker than any checksum. */
const MAX_WARM_CHARS = 4_000_000;
const ALWAYS_WARM_CHARS = 100;
const CROWD_CHARS = 8_000_000;
const ITEM_OVERHEAD_CHARS = 400;

/** What tells an item from any other. Every request brings its text again, so that need not be kept. */
interface Known extends Pick<Item, "role" | "turn"> {
  callId?: string;
  length: number;
  content: string | number;
}

/** A conversation as last received. */
export interface Thread {
  system: Known[];
  history: Known[];
  /** The hash chain: each link covers the history up to and including its item. */
  links: string[];
  chars: number;
  /** Its request's place among all. */
  arrival: number;
  /** What went out, and its ledger entry unless that could not be written. */
  outcome?: { sent: Sent; entry?: number };
}

export interface Received {
  thread: Thread;
  /** The thread in memory that shares most with this one, and how many items that is. */
  nearest?: Thread;
  shared: number;
  /** So much else comes between its turns that text held for the next would only make work for the collector. */
  crowdedOut: boolean;
}

const knownOf = ({ role, turn, call, text }: Item): Known => ({
  role,
  turn,
  callId: call?.id,
  length: text.length,
  content: text,
});

const isKnownAs = ({ role, call, text }: Item, known?: Known): known is Known =>
  text.length === known?.length &&
  role === known.role &&
  call?.id === known.callId &&
  known.content === (typeof known.content === "string" ? text : crc32(text));

function sharedLength(history: readonly Known[], items: readonly Item[]): number {
  const at = items.findIndex((item, index) => item.turn !== history[index]?.turn || !isKnownAs(item, history[index]));
  return at < 0 ? items.length : at;
}

// Text can hold lone surrogates, which UTF-8 cannot tell apart; the length and the chain's position still must match.
const linkOf = (previous: string, { role, call, text }: Item) =>
  hash("sha256", `${previous} ${role} ${call?.id.length} ${call?.id} ${text}`, "base64");

function identified(item: Item, known = knownOf(item)): Known {
  item[IDENTITY] = known;
  return known;
}

/**
 * Recent conversations, in bounded memory. A request takes over the links, and the items' identities, of the part that
 * it shares with one of them.
 */
export class Threads {
  #requests = 0;
  readonly #recent = new LRUCache<Thread, Thread>({
    maxSize: MAX_CHARS,
    // An outsize conversation displaces the others, rather than being hashed whole on every turn.
    sizeCalculation: ({ history, outcome }) =>
      Math.min(
        1 + history.length * ITEM_OVERHEAD_CHARS + sumBy(outcome?.sent.forms ?? [], (form) => form?.text.length ?? 0),
        MAX_CHARS,
      ),
  });
  readonly #warm = new LRUCache<Thread, Thread>({
    maxSize: MAX_WARM_CHARS,
    sizeCalculation: (thread) => Math.min(1 + sumBy(textsOf(thread), ({ length }) => length), MAX_WARM_CHARS),
    dispose(thread, _, reason) {
      if (reason === "evict") cool(thread);
    },
  });

  receive({ head, items }: Pick<Prompt, "head" | "items">): Received {
    let nearest: Thread | undefined;
    let shared = 0;
    let [charsPassed, charsSince] = [0, 0];
    this.#recent.forEach((thread) => {
      // Conversations with a long opening in common are told apart at the far end first.
      const last = items[shared];
      const mayShareMore = last && isKnownAs(last, thread.history[shared]);
      const length = mayShareMore ? sharedLength(thread.history, items) : 0;
      if (length > shared) [nearest, shared] = [thread, length];
      if (length === thread.history.length) charsSince = charsPassed;
      charsPassed += thread.chars;
    });
    const history = items.map((item, at) => identified(item, at < shared ? nearest?.history[at] : undefined));
    const links = nearest?.links.slice(0, shared) ?? [];
    for (const item of items.slice(shared)) links.push(linkOf(links.at(-1) ?? "", item));
    const system = head.system.map((item, at) =>
      identified(item, isKnownAs(item, nearest?.system[at]) ? nearest.system[at] : undefined),
    );
    const chars = sumBy(system, ({ length }) => length) + sumBy(history, ({ length }) => length);
    return {
      thread: { system, history, links, chars, arrival: this.#requests },
      nearest,
      shared,
      crowdedOut: charsSince > CROWD_CHARS,
    };
  }

  keep({ thread, nearest, shared, crowdedOut }: Received): void {
    if (nearest && shared === nearest.history.length)
      for (const cache of [this.#recent, this.#warm]) cache.delete(nearest);
    this.#recent.set(thread, thread);
    const ended = ++this.#requests - MAX_IDLE_REQUESTS;
    while ((this.#recent.rvalues().next().value?.arrival ?? ended) < ended) this.#recent.pop();
    if (crowdedOut) cool(thread);
    else this.#warm.set(thread, thread);
  }

  /** What was last sent for this result, or this answer, in any conversation. Undefined if none in memory has it. */
  formOf(item: Item): { form: Sent["forms"][number] } | undefined {
    for (const { history, outcome } of this.#recent.values()) {
      const at = history.findLastIndex((known) => isKnownAs(item, known));
      if (at >= 0 && outcome) return { form: outcome.sent.forms[at] };
    }
    return undefined;
  }

  clear(): void {
    this.#recent.clear();
    this.#warm.clear();
  }
}

const textsOf = ({ system, history }: Thread) =>
  [...system, ...history].filter(({ content, length }) => typeof content === "string" && length > ALWAYS_WARM_CHARS);

function cool(thread: Thread): void {
  for (const known of textsOf(thread)) known.content = crc32(`${known.content}`);
}

import { sumBy } from "es-toolkit";
import { LRUCache } from "lru-cache";
import type { RequestRecord } from "../../shared/record.ts";
import { charsOf } from "../prompt/estimate.ts";
import { identityOf } from "../prompt/item.ts";
import type { Prompt } from "../prompt/prompt.ts";

const MAX_CONVERSATIONS = 20;
const MAX_CHARS = 3_000_000;

interface Held {
  record: RequestRecord;
  prompt: Prompt;
  /** How many of the conversation's items came before those held. */
  from: number;
}

/** The latest conversations as their clients wrote them, in memory only, for trying another pipeline on. */
export class RecentPrompts {
  readonly #held = new LRUCache<string, Held>({
    max: MAX_CONVERSATIONS,
    maxSize: MAX_CHARS,
    sizeCalculation: ({ prompt }) => 1 + sumBy([...prompt.head.system, ...prompt.items], charsOf),
  });

  /** Takes the items from `settled` on: each request brings new copies of the others, which are dear to keep. */
  add(record: RequestRecord, { head, items, places: _, ...flags }: Prompt, settled: number): void {
    const before = this.#held.get(record.conversation);
    const kept = before?.prompt.items.slice(0, Math.max(settled - before.from, 0)) ?? [];
    const [last, same] = [kept.at(-1), items[settled - 1]];
    const earlier = last && same && identityOf(last) === identityOf(same) ? kept : [];
    const prompt = {
      ...flags,
      head: settled ? (before?.prompt.head ?? { ...head, tools: [], system: [] }) : head,
      items: [...earlier, ...items.slice(settled)],
      thinking: [],
      places: { system: [], items: [] },
    };
    this.#held.set(record.conversation, { record, prompt, from: settled - earlier.length });
  }

  /** The last record of each, newest first. */
  records(): RequestRecord[] {
    return [...this.#held.values()].map(({ record }) => record);
  }

  get(conversation: string): Held | undefined {
    return this.#held.peek(conversation);
  }

  erase(): void {
    this.#held.clear();
  }
}

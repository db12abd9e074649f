import { LRUCache } from "lru-cache";
import type { Db } from "../store/database.ts";
import { Requests } from "../store/requests.ts";
import type { Target } from "./router.ts";

/** About the longest that providers keep a prompt. After it, the first target is worth trying again. */
const CACHE_MS = 3_600_000;
const MAX_CONVERSATIONS = 10_000;
const RECORDS_SEARCHED = 10;

interface Served extends Pick<Target, "provider" | "model"> {
  timestamp: number;
}

/** Which target last answered each conversation, and so holds its cache. */
export class CacheHolders {
  readonly #requests: Requests;
  readonly #served = new LRUCache<string, Served>({ max: MAX_CONVERSATIONS });

  constructor(db: Db) {
    this.#requests = new Requests(db);
  }

  note(conversation: string, { provider, model }: Target): void {
    this.#served.set(conversation, { provider, model, timestamp: Date.now() });
  }

  holderFirst(conversation: string, targets: [Target, ...Target[]]): [Target, ...Target[]] {
    const last = this.#served.get(conversation) ?? this.#recorded(conversation);
    const warm = last && Date.now() - last.timestamp < CACHE_MS;
    const holder = warm && targets.find(({ provider, model }) => provider === last.provider && model === last.model);
    return holder ? [holder, ...targets.filter((target) => target !== holder)] : targets;
  }

  /** The records outlast a restart, but are written only once an answer has ended. */
  #recorded(conversation: string): Served | undefined {
    const { requests } = this.#requests.page({ conversation }, RECORDS_SEARCHED);
    return requests.find(({ status }) => status >= 200 && status < 300);
  }
}

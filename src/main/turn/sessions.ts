import { LRUCache } from "lru-cache";
import type { RequestRecord } from "../../shared/record.ts";
import type { Caller } from "../agents/caller.ts";
import { opensWithSummary } from "../reading/conventions.ts";
import type { Db } from "../store/database.ts";
import { Requests } from "../store/requests.ts";
import { HOUR_MS } from "../time.ts";
import type { Turn } from "./turn.ts";

const REMEMBERED = { max: 1000 };
/** A call that comes later than this more likely belongs to a session that was resumed. */
const IDLE_MS = HOUR_MS;

type Membership = Pick<RequestRecord, "session" | "kind">;

/** Finds the session that each call belongs to. */
export class SessionFinder {
  readonly #requests: Requests;
  /** The session that each subagent's own belongs to, for the subagents that it begins in turn. */
  readonly #roots = new LRUCache<string, string>(REMEMBERED);
  /** For agents that name no session: each conversation's, and the latest by agent and folder. */
  readonly #byConversation = new LRUCache<string, Membership>(REMEMBERED);
  readonly #latest = new LRUCache<string, { session: string; at: number }>(REMEMBERED);

  constructor(db: Db) {
    this.#requests = new Requests(db);
  }

  of(caller: Caller, turn: Turn, conversation: string): Membership {
    const named = this.#named(caller);
    if (named || !conversation) return { session: named ?? conversation, kind: caller.kind };
    const known = this.#byConversation.get(conversation) ?? this.#stored(conversation);
    // Some agents mark only a subagent's first call.
    const kind = caller.kind === "main" && known?.kind === "subagent" ? known.kind : caller.kind;
    const session = known?.session ?? this.#joined(caller, turn) ?? conversation;
    this.#byConversation.set(conversation, { session, kind: known?.kind ?? kind });
    if (kind === "main" || kind === "compaction")
      for (const folder of [caller.folder, undefined])
        this.#latest.set(`${caller.agent} ${folder}`, { session, at: turn.now });
    return { session, kind };
  }

  erase(): void {
    for (const known of [this.#roots, this.#byConversation, this.#latest]) known.clear();
  }

  #named({ session, parentSession }: Caller): string | undefined {
    if (!parentSession) return session;
    const root = this.#roots.get(parentSession) ?? parentSession;
    if (session) this.#roots.set(session, root);
    return root;
  }

  #stored(conversation: string): Membership | undefined {
    return this.#requests.page({ conversation }, 1).requests[0];
  }

  /** What the user did not begin belongs to the session that the agent last worked in. */
  #joined({ agent, folder, kind }: Caller, { prompt, now }: Turn): string | undefined {
    if (kind === "main" && !opensWithSummary(prompt)) return undefined;
    const latest = this.#latest.get(`${agent} ${folder}`);
    return latest && now - latest.at <= IDLE_MS ? latest.session : undefined;
  }
}

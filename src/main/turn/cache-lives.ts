import { isEqual } from "es-toolkit";
import type { Usage } from "../../shared/record.ts";
import type { Fingerprint } from "../cache/fingerprint.ts";
import { lifeOf, MIN_LIFE_MS, NOTHING_SEEN, type SeenLife, withObservation } from "../cache/seen-life.ts";
import type { Db } from "../store/database.ts";
import { Documents } from "../store/documents.ts";
import type { Draft, Turn } from "./turn.ts";

/** How long each model's unmarked cache has been seen to last. Providers document only the most that it may. */
export class CacheLives {
  readonly #seen: Documents<SeenLife>;

  constructor(db: Db) {
    this.#seen = new Documents(db, "cache-lives");
  }

  of(model: string): number | undefined {
    return lifeOf(this.#seen.get(model) ?? NOTHING_SEEN);
  }

  observe({ past: { parent }, now }: Turn, draft: Draft, prefix: Fingerprint, { cacheReadTokens }: Usage): void {
    if (!parent?.promptTokens || prefix.markers.length || now - parent.sentAt < MIN_LIFE_MS) return;
    const wasAlive = cacheReadTokens >= parent.promptTokens / 2;
    const hasOtherCause = draft.checkpoint || !isEqual(JSON.parse(parent.prefix ?? "null"), prefix);
    if (!wasAlive && hasOtherCause) return;
    const { model } = prefix;
    this.#seen.set(model, withObservation(this.#seen.get(model) ?? NOTHING_SEEN, now - parent.sentAt, wasAlive));
  }

  erase(): void {
    this.#seen.clear();
  }
}

import type { CacheMiss, MissCause, Usage } from "../../shared/record.ts";
import type { Fingerprint } from "./fingerprint.ts";
import { MIN_LIFE_MS } from "./seen-life.ts";
import { MIN_PREFIX_TOKENS } from "./terms.ts";

/** What an answered request left in the provider's cache. */
export interface Cached {
  sentAt: number;
  tokens: number;
  /** Unknown for a request from before prefixes were noted. */
  prefix?: Fingerprint;
}

/** A request that goes on from a cached one. Sizes are in the provider's tokens. */
export interface Sequel {
  now: number;
  prefix: Fingerprint;
  usage: Usage;
  /** The most that the head can be, and what has been added to the history since. */
  headTokens: number;
  newTokens: number;
  /** The longest that a prefix without markers may last. */
  unmarkedLifeMs: number;
  changedBy?: "checkpoint" | "history";
}

/** Providers cache in blocks, and our count of the new text is an estimate. */
const TOLERATED_SHARE = 0.1;

/** Undefined unless the provider read much less than it had. */
export function missOf(before: Cached, sequel: Sequel): Omit<CacheMiss, "usd"> | undefined {
  const { promptTokens, cacheReadTokens } = sequel.usage;
  const expected = Math.min(before.tokens, promptTokens - sequel.newTokens);
  const tokens = Math.round(expected - cacheReadTokens);
  if (tokens < Math.max(MIN_PREFIX_TOKENS, expected * TOLERATED_SHARE)) return undefined;
  const cause = causeOf(before, sequel);
  return cause === "pause" ? { cause, tokens, pauseMs: sequel.now - before.sentAt } : { cause, tokens };
}

/** A cause is named only if it is seen, and is enough for the loss. Of two, the one that loses more is named. */
function causeOf({ sentAt, prefix: old }: Cached, sequel: Sequel): MissCause {
  const { now, prefix, usage, headTokens, changedBy } = sequel;
  const pauseMs = now - sentAt;
  // The last marker is the one that holds the history.
  const promisedMs = (old ?? prefix).markers.at(-1);
  if (pauseMs > (promisedMs ?? sequel.unmarkedLifeMs)) return "pause";
  // Another conversation may have cached the new head, but no history can have been read after it.
  const changed = (["model", "tools", "system"] as const).find((part) => old && old[part] !== prefix[part]);
  if (changed && usage.cacheReadTokens <= headTokens) return changed;
  return changedBy ?? (!promisedMs && pauseMs > MIN_LIFE_MS ? "pause" : "unknown");
}

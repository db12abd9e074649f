import type { Usage } from "../../shared/record.ts";
import { HOUR_MS, MINUTE_MS } from "../time.ts";
import { MIN_PREFIX_TOKENS } from "./terms.ts";

export const LIFE_MS = { "5m": 5 * MINUTE_MS, "1h": HOUR_MS } as const;
export type Lifetime = keyof typeof LIFE_MS;

/** An answered request with cache markers. Sizes are in the provider's tokens. */
export interface MarkedCall {
  at: number;
  lifetime: Lifetime;
  usage: Usage;
  /** Stands for its model, tools and system prompt. */
  prefix: string;
  headTokens: number;
  /** When any conversation last sent that prefix. */
  headSentAt?: number;
  /** How much shorter Pith made it, and whether Pith rewrote its history. */
  tokensSaved: number;
  checkpoint: boolean;
  /** The share of its history that Pith would have aged away, had the cache expired. Asked only after a pause. */
  shed(): number;
}

/** What a conversation's last request left behind. */
export interface Trail extends Pick<MarkedCall, "at" | "prefix" | "tokensSaved"> {
  cached: number;
  /** How much more its history would hold under the other lifetime, since Pith ages it when the cache has expired. */
  extra: number;
}

/** The usage that the call would have had under the lifetime that it did not ask for. */
export function underOtherLifetime(call: MarkedCall, before?: Trail): { usage: Usage; paused: boolean; trail: Trail } {
  const { at, prefix, tokensSaved, usage, headTokens, checkpoint } = call;
  const cached = usage.cacheReadTokens + usage.cacheWriteTokens;
  const isLonger = call.lifetime === "5m";
  const lifeMs = LIFE_MS[isLonger ? "1h" : "5m"];
  const pauseMs = before?.prefix === prefix ? at - before.at : Infinity;
  const paused = pauseMs > LIFE_MS["5m"] && pauseMs <= LIFE_MS["1h"];
  // Another conversation may have kept the head in the cache.
  const headAgeMs = at - (call.headSentAt ?? -Infinity);
  const hasHead = headAgeMs <= lifeMs && headTokens >= MIN_PREFIX_TOKENS;
  const head = hasHead ? Math.min(headTokens, cached) : 0;

  let read = usage.cacheReadTokens;
  let extra = checkpoint || !before ? 0 : before.extra;
  if (before && paused && isLonger) {
    extra = before.extra + (checkpoint ? Math.max(tokensSaved - before.tokensSaved, 0) : 0);
    read = Math.max(read, Math.min(before.cached + before.extra, cached + extra));
  } else if (paused) {
    if (!checkpoint) extra = Math.min(extra, -call.shed() * Math.max(cached - headTokens, 0));
    read = Math.min(read, head);
  } else if (pauseMs <= lifeMs && read > headTokens) {
    read = Math.max(read + extra, 0);
  } else if (isLonger) {
    // A head that was missed within five minutes would have been missed under any lifetime.
    if (headAgeMs > LIFE_MS["5m"]) read = Math.max(read, head);
  } else if (!hasHead) {
    read = 0;
  }
  const cacheWriteTokens = Math.max(cached + extra - read, 0);
  return {
    usage: {
      ...usage,
      promptTokens: usage.promptTokens - cached + read + cacheWriteTokens,
      cacheReadTokens: read,
      cacheWriteTokens,
      cacheWriteHourTokens: isLonger ? cacheWriteTokens : 0,
    },
    paused,
    trail: { at, prefix, tokensSaved, cached, extra },
  };
}

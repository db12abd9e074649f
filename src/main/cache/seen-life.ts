import { MINUTE_MS } from "../time.ts";

/** The pauses after which one model's cache was found alive, and gone. This is a stored format. */
export interface SeenLife {
  longestAliveMs: number;
  /** The shortest two that are longer than that. */
  goneAfterMs: number[];
}

export const NOTHING_SEEN: SeenLife = { longestAliveMs: 0, goneAfterMs: [] };

/** A miss after a shorter pause has another cause, since no provider that caches unasked promises less. */
export const MIN_LIFE_MS = 30 * MINUTE_MS;

export function withObservation(seen: SeenLife, pauseMs: number, wasAlive: boolean): SeenLife {
  const longestAliveMs = Math.max(seen.longestAliveMs, wasAlive ? pauseMs : 0);
  const gone = [...seen.goneAfterMs, pauseMs].filter((pause) => pause > longestAliveMs);
  return { longestAliveMs, goneAfterMs: gone.sort((a, b) => a - b).slice(0, 2) };
}

/** One miss may be chance, so it takes two. */
export const lifeOf = ({ goneAfterMs }: SeenLife): number | undefined => goneAfterMs[1];

import { DAY_MS } from "../../time.ts";

export type Sample = [at: number, usedPercent: number];

/** "The present" is the last third of a window's length, and it holds at most this many samples. */
const MAX_SAMPLES = 20;
const MIN_SAMPLES = 3;
/** Providers round to whole points, so a rise of one may be next to nothing. */
const MIN_RISE = 2;

const presentOf = (lengthMs: number) => lengthMs / 3;
/** A week's pace must take in a night. */
const minSpanOf = (lengthMs: number) => (presentOf(lengthMs) > DAY_MS ? DAY_MS : lengthMs / 20);

const recent = (samples: Sample[], lengthMs: number, now: number) =>
  samples.filter(([at]) => at <= now && now - at <= presentOf(lengthMs));

export function withSample(samples: Sample[], sample: Sample, lengthMs: number): Sample[] {
  const [now] = sample;
  const kept = recent(samples, lengthMs, now);
  const [lastAt = 0] = kept.at(-1) ?? [];
  return now - lastAt < presentOf(lengthMs) / MAX_SAMPLES ? kept : [...kept, sample];
}

/** When the window would be used up. The time since the last reply counts as idle, so the forecast fades in a pause. */
export function usedUpAt(samples: Sample[], usedPercent: number, lengthMs: number, now: number): number | undefined {
  const known = recent(samples, lengthMs, now);
  const [[firstAt, firstPercent] = [now, 0], [lastAt] = [now]] = [known[0], known.at(-1)];
  const rise = usedPercent - firstPercent;
  const isEnough = known.length >= MIN_SAMPLES && lastAt - firstAt >= minSpanOf(lengthMs) && rise >= MIN_RISE;
  return isEnough && usedPercent < 100 ? Math.round(now + ((100 - usedPercent) * (now - firstAt)) / rise) : undefined;
}

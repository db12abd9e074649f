import { isMatchable, type Line } from "./line.ts";
import type { NoiseRule } from "./schema.ts";

/** A cut must save this many characters beyond its marker, or the agent is better off with the lines. */
const LEAST_SAVING = 40;

export function anyPattern(sources: readonly string[]): (text: string) => boolean {
  const pattern = sources.length ? new RegExp(sources.join("|")) : undefined;
  return (text) => pattern?.test(text) ?? false;
}

/** Returns a maker of trackers, each of which is given the lines of one output in order. */
function sectionOf({ after, until }: NonNullable<NoiseRule["within"]>) {
  const opens = anyPattern([after]);
  const closes = anyPattern(until === undefined ? [] : [until]);
  return () => {
    let isOpen = false;
    return (text: string) => {
      const isInside = isOpen && !closes(text);
      isOpen = isInside || opens(text);
      return isInside;
    };
  };
}

/** Returns a function that labels the lines which the rule recognises. */
export function compileNoiseRule(rule: NoiseRule): (lines: Line[]) => void {
  const starts = anyPattern(rule.lines);
  const continues = anyPattern(rule.followedBy ? [rule.followedBy] : []);
  const within = rule.within && sectionOf(rule.within);
  const outside = rule.outside && sectionOf(rule.outside);
  return (lines) => {
    const isWithin = within?.();
    const isExcluded = outside?.();
    let isNoise = false;
    for (const line of lines) {
      if (!isMatchable(line.text)) {
        isNoise = false;
        continue;
      }
      const inScope = isWithin?.(line.text) ?? true;
      const excluded = isExcluded?.(line.text);
      isNoise = inScope && !excluded && (starts(line.text) || (isNoise && continues(line.text)));
      if (isNoise) line.noise ??= rule.what;
    }
  };
}

/** Puts a marker in place of each run of noise that is worth one. Blank lines inside a run go with it. */
export function omitNoise(lines: Line[], mark: (what: string) => string): { texts: string[]; dropped: number } {
  const texts: string[] = [];
  let dropped = 0;
  let run: Line[] = [];
  const closeRun = () => {
    const length = run.findLastIndex(({ noise }) => noise) + 1;
    const noisy = run.slice(0, length);
    const kinds = new Set(noisy.flatMap(({ noise }) => noise ?? []));
    const what = `${length} ${length === 1 ? "line" : "lines"} of ${[...kinds].join(", ")}`;
    const size = noisy.reduce((sum, { text }) => sum + text.length + 1, 0);
    const marker = mark(what);
    const isCut = size >= marker.length + LEAST_SAVING;
    if (isCut) {
      texts.push(marker);
      dropped += length;
    }
    for (const { text } of isCut ? run.slice(length) : run) texts.push(text);
    run = [];
  };
  for (const line of lines) {
    if (line.noise || (run.length && !line.text.trim())) {
      run.push(line);
      continue;
    }
    if (run.length) closeRun();
    texts.push(line.text);
  }
  if (run.length) closeRun();
  return { texts, dropped };
}

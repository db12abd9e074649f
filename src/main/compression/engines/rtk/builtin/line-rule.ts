import { isBlank, isMatchable, type Line } from "./line.ts";
import type { LineRule } from "./schema.ts";

export function anyPattern(sources: readonly string[]): (text: string) => boolean {
  const pattern = sources.length ? new RegExp(sources.join("|")) : undefined;
  return (text) => pattern?.test(text) ?? false;
}

/** Returns a maker of trackers, each of which is given the lines of one output in order. */
function sectionOf({ after, until }: NonNullable<LineRule["within"]>) {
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

/** Of each stretch of found lines, the one that leads into something unexplained. */
function lastBeforeContent(lines: Line[], found: Set<Line>): Line[] {
  const filled = lines.filter((line) => !isBlank(line));
  return filled.filter((line, at) => {
    const next = filled[at + 1];
    return found.has(line) && !(next && (next.noise || found.has(next)));
  });
}

/** The found lines that have more than noise, or nothing, between them and the next blank line. */
function headingsOfContent(lines: Line[], found: Set<Line>): Line[] {
  const headings: Line[] = [];
  let below: "nothing" | "noise" | "content" = "nothing";
  for (const line of lines.toReversed()) {
    if (found.has(line) && below !== "noise") headings.push(line);
    if (isBlank(line) || found.has(line)) below = "nothing";
    else if (!line.noise) below = "content";
    else if (below === "nothing") below = "noise";
  }
  return headings;
}

const firstCopies = (found: Set<Line>) => new Map([...found].reverse().map((line) => [line.body, line])).values();

const KEPT = { last: lastBeforeContent, headings: headingsOfContent };

/** Returns a function that finds the lines which the rule recognises. */
export function compileLineRule(rule: LineRule): (lines: Line[]) => Set<Line> {
  const starts = anyPattern(rule.lines);
  const continues = anyPattern(rule.followedBy ? [rule.followedBy] : []);
  const within = rule.within && sectionOf(rule.within);
  const outside = rule.outside && sectionOf(rule.outside);
  return (lines) => {
    const isWithin = within?.();
    const isExcluded = outside?.();
    const found = new Set<Line>();
    let isFound = false;
    for (const line of lines) {
      const { body } = line;
      if (!isMatchable(body)) {
        isFound = false;
        continue;
      }
      const inScope = isWithin?.(body) ?? true;
      const excluded = isExcluded?.(body);
      isFound = inScope && !excluded && (starts(body) || (isFound && continues(body)));
      if (isFound) found.add(line);
    }
    if (found.size < rule.atLeast) return new Set();
    if (rule.keep) {
      for (const line of rule.keep === "first" ? firstCopies(found) : KEPT[rule.keep](lines, found)) found.delete(line);
    }
    return found;
  };
}

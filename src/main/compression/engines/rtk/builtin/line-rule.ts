import { sumBy } from "es-toolkit";
import { type Finder, type Finding, isBlank, isContent, isMatchable, type Line } from "./line.ts";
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

/** The findings whose name a later line confirms. A test that started and never passed is not among them. */
function confirmed(findings: Finding[], lines: Line[], confirmation: RegExp): Finding[] {
  const byLine = new Map(findings.map((finding) => [finding.lines[0], finding]));
  const names = new Set<string | undefined>();
  const found: Finding[] = [];
  for (const line of lines.toReversed()) {
    const finding = byLine.get(line);
    if (finding && names.has(finding.pattern?.exec(line.body)?.[1])) found.push(finding);
    const name = isMatchable(line.body) ? confirmation.exec(line.body)?.[1] : undefined;
    if (name) names.add(name);
  }
  return found.reverse();
}

function outnumber(findings: Finding[], lines: Line[], summary: RegExp): boolean {
  const counts = lines.flatMap(({ body }) => summary.exec(body)?.[1] ?? []);
  return counts.length > 0 && findings.length > sumBy(counts, Number);
}

function laterCopies(findings: Finding[]): Finding[] {
  const seen = new Set<string | undefined>();
  return findings.filter(({ lines }) => seen.size === seen.add(lines[0]?.body).size);
}

export function compileLineRule(rule: LineRule): Finder {
  const starts = anyPattern(rule.lines);
  const patterns = rule.lines.map((source) => new RegExp(source));
  const continues = anyPattern(rule.followedBy ? [rule.followedBy] : []);
  const confirmation = rule.confirmedBy && new RegExp(rule.confirmedBy);
  const summary = rule.countedBy && new RegExp(rule.countedBy);
  const begins = anyPattern(rule.begins ? [rule.begins] : []);
  const within = rule.within && sectionOf(rule.within);
  const outside = rule.outside.map(sectionOf);
  return (lines) => {
    const isWithin = within?.();
    const exclusions = outside.map((tracker) => tracker());
    let findings: Finding[] = [];
    let open: Finding | undefined;
    const first = lines.findIndex(({ body }) => begins(body));
    for (const line of lines.slice(Math.max(first, 0))) {
      const { body } = line;
      const inScope = isMatchable(body) && (isWithin?.(body) ?? true);
      const excluded = isMatchable(body) && exclusions.filter((isInside) => isInside(body)).length > 0;
      if (!inScope || excluded) open = undefined;
      else if (starts(body)) {
        open = { what: rule.what, lines: [line], pattern: patterns.find((pattern) => pattern.test(body)) };
        findings.push(open);
      } else if (open && continues(body)) open.lines.push(line);
      else open = undefined;
    }
    if (findings.reduce((sum, finding) => sum + finding.lines.length, 0) < rule.atLeast) return [];
    if (summary && outnumber(findings, lines, summary)) return [];
    if (confirmation) findings = confirmed(findings, lines, confirmation);
    return rule.keep === "first" ? laterCopies(findings) : findings;
  };
}

/** The lines of the findings that border on content, and so may say what it is about. */
export function besideContent(findings: Finding[], lines: Line[], side: "last" | "next"): Line[] {
  const byLine = new Map(findings.flatMap((finding) => finding.lines.map((line) => [line, finding.lines])));
  const ordered = side === "last" ? lines.filter((line) => !isBlank(line)) : lines.toReversed();
  return ordered.flatMap((line, at) => {
    const neighbour = ordered[at + 1];
    return neighbour && isContent(neighbour) && !byLine.has(neighbour) ? (byLine.get(line) ?? []) : [];
  });
}

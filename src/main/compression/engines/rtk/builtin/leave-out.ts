import { omissionMarker } from "../../../../prompt/notes.ts";
import { marksTruncation } from "../../../../reading/failures.ts";
import { modestAmong } from "./detail.ts";
import { type Heading, keepHeadings } from "./headings.ts";
import { type Finder, type Finding, isBlank, keep, type Line, lineOf } from "./line.ts";
import { besideContent } from "./line-rule.ts";
import { omitNoise } from "./omit-noise.ts";
import type { LineRule } from "./schema.ts";
import { signsOfTrouble } from "./trouble.ts";

/** What a built-in filter knows of its tool's output. */
export interface NoiseRules {
  id: string;
  finders: { find: Finder; keep?: LineRule["keep"] }[];
  headings: Heading[];
}

interface Options {
  wantsDetail?: boolean;
  /** Words the marker for what was left out, such as "12 lines of downloads". */
  mark?(what: string): string;
}

const plainMarker = (what: string) => omissionMarker(what, {}, {});

const linesOf = (findings: Finding[]): Line[] => findings.flatMap(({ lines }) => lines);

function label(lines: Line[], { id, finders, headings }: NoiseRules) {
  return finders.map(({ find, keep: side }) => {
    const findings = find(lines);
    for (const finding of findings) {
      finding.isHeading ||= headings.some(({ line }) => line.test(finding.lines[0]?.body ?? ""));
      for (const line of finding.lines) line.noise ??= finding.what;
    }
    return { id, side, findings };
  });
}

/**
 * Leaves out whole lines, each stretch with a marker in its place, and changes no other. All filters label the text
 * before any line goes, so none can cut what another one's lines depend on. `ids` are those whose noise went.
 */
export function leaveOutNoise(input: string, filters: NoiseRules[], { wantsDetail, mark = plainMarker }: Options = {}) {
  const lines = input.split("\n").map(lineOf);
  const found = filters.flatMap((filter) => label(lines, filter));
  const findings = found.flatMap((rule) => rule.findings);
  if (!findings.length) return { text: input, ids: [], droppedLines: 0 };

  keep(linesOf(signsOfTrouble(findings, lines)));
  keep(lines.filter(({ noise, text }) => noise && marksTruncation(text)));
  if (wantsDetail) keep(linesOf(modestAmong(findings)));
  const beside = found.flatMap(({ side, findings }) =>
    side && side !== "first" ? besideContent(findings, lines, side) : [],
  );
  keep(beside);
  // Where a log stops, the last line shows how far the command got.
  keep(lines.filter((line) => !isBlank(line)).slice(-1));
  const headings = filters.flatMap((filter) => filter.headings);
  // The line that begins a finding stands for all of it in the outline.
  const tails = new Set(findings.flatMap((finding) => finding.lines.slice(1)));
  const outline = lines.filter((line) => !line.noise || !tails.has(line));
  keepHeadings(outline, headings);

  const { text, dropped } = omitNoise(lines, mark);
  const fired = found.filter((rule) => linesOf(rule.findings).some((line) => dropped.has(line)));
  return { text, ids: [...new Set(fired.map(({ id }) => id))], droppedLines: dropped.size };
}

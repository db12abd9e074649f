import { counted, isMarker, marker } from "../../../../prompt/notes.ts";
import { marksTruncation, reportsFailure } from "../../../../reading/failures.ts";
import type { Passage } from "../../../../reading/passage.ts";
import type { Rewrite } from "../../../step.ts";
import { groupHits, type Hit, readHits } from "../../lite/paths.ts";
import { type Cut, clip, keepFailures, keepUpTo, withGaps } from "./cut.ts";
import { programOutput } from "./program-output.ts";

const MAX_HIT_CHARS = 500;
/** A compiler's error has the form of a hit. */
const COMPILER_ERROR = /^\S+:\d+:(?: | - )(?:fatal )?error\b/;

/** Keeps the first hits of as many files as fit, so that the agent still learns where to look. */
function topHits(hits: Hit[], cut: Cut): string {
  const lines = hits.map(({ raw }) => clip(raw, MAX_HIT_CHARS, cut));
  const byFile = Map.groupBy(hits.keys(), (at) => hits[at]?.file);
  const kept = new Set<number>();
  const others = (byFile.get(undefined) ?? []).filter((at) => lines[at] !== "--");
  // What is no hit may be the output of another command, which ends with its result.
  const otherLines = new Set(others.map((at) => lines[at]));
  const fails = (line: string) =>
    otherLines.has(line) ? reportsFailure(line) : COMPILER_ERROR.test(line) || marksTruncation(line);
  keepFailures(kept, lines, cut.budget / 4, fails);
  keepUpTo(kept, lines, others, cut.budget / 8);
  keepUpTo(kept, lines, others.toReversed(), cut.budget / 8);
  byFile.delete(undefined);
  const isContext = (at: number) => lines[at]?.charAt(hits[at]?.path?.length ?? 0) === "-";
  const ranked = [...byFile.values()]
    .flatMap((group) => group.filter((at) => !isContext(at)).map((at, rank) => ({ at, rank })))
    .sort((one, other) => one.rank - other.rank);
  // Each file's gap costs a marker too.
  keepUpTo(
    kept,
    lines,
    ranked.map(({ at }) => at),
    cut.budget * 0.8,
  );
  // There is a gap in most files, so only the last marker says how to get them all.
  const gapNote = (start: number, end: number) => {
    const files = new Set(hits.slice(start, end).map(({ file }) => file));
    for (const shown of [undefined, hits[start - 1]?.file, hits[end]?.file]) files.delete(shown);
    const size = counted(end - start, "more line");
    return marker(files.size ? `${size}, with those of ${counted(files.size, "other file")}` : size);
  };
  const shown = withGaps(lines, kept, gapNote);
  const hidden = lines.length - shown.filter((line) => !isMarker(line)).length;
  return (hidden ? [...shown, cut.mark(counted(hidden, "line"))] : shown).join("\n");
}

export function searchResults({ text, kind }: Passage, cut: Cut): Rewrite | undefined {
  const isSearch = kind === "search";
  if (isSearch && text.length <= cut.limit) return undefined;
  const hits = readHits(text);
  const isHitList = hits.filter(({ file }) => file).length * 2 > hits.length;
  if (!isHitList) return isSearch ? programOutput(text, cut) : undefined;
  const fits = text.length <= cut.limit || groupHits(text).text.length <= cut.room;
  const short = fits ? text : topHits(hits, cut);
  // Lite groups the hits of known search tools afterwards.
  return { ...(isSearch ? { text: short } : groupHits(short)), omits: !fits };
}

import { counted, isMarker, marker } from "../../../markers.ts";
import type { Passage } from "../../../reading/passage.ts";
import type { Rewrite } from "../../../step.ts";
import { groupHits, type Hit, readHits } from "../../lite/paths.ts";
import { type Cut, clip, keepUpTo, withGaps } from "./cut.ts";
import { programOutput } from "./program-output.ts";

const MAX_HIT_CHARS = 500;

/** Overlapping search paths print a hit twice. Without a line number, a second copy is another line. */
function withoutDuplicates(hits: Hit[]): Hit[] {
  const seen = new Set<string>();
  const isNumberedHit = ({ raw, path }: Hit) => path !== undefined && /^:\d+:/.test(raw.slice(path.length));
  if (!hits.every((hit) => isNumberedHit(hit) || !hit.raw)) return hits;
  return hits.filter(({ raw }) => !raw || seen.size < seen.add(raw).size);
}

/** Keeps the first hits of as many files as fit, so that the agent still learns where to look. */
function topHits(hits: Hit[], cut: Cut): string {
  const lines = hits.map(({ raw }) => clip(raw, MAX_HIT_CHARS, cut));
  const byFile = Map.groupBy(hits.keys(), (at) => hits[at]?.file);
  const kept = new Set<number>();
  const others = (byFile.get(undefined) ?? []).filter((at) => lines[at] !== "--");
  keepUpTo(kept, lines, others, cut.budget / 4);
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
  const gapNote = (start: number, end: number) => marker(`${end - start} more`);
  const shown = withGaps(lines, kept, gapNote);
  const hidden = lines.length - shown.filter((line) => !isMarker(line)).length;
  return (hidden ? [...shown, cut.mark(counted(hidden, "line"))] : shown).join("\n");
}

/** A hit that a second search finds again is news, and `-o` prints a line once for each match in it. */
const meansEveryHit = ({ commands, commandLine = "" }: Passage) =>
  commands.length > 1 || /\s(?:-[a-zA-Z]{0,5}o[a-zA-Z]{0,5}|--only-matching)\s|\bdone\b/.test(commandLine);

export function searchResults(passage: Passage, cut: Cut): Rewrite | undefined {
  const { text } = passage;
  const isSearch = passage.kind === "search";
  const all = readHits(text);
  const isHitList = all.filter(({ file }) => file).length * 2 > all.length;
  if (!isHitList) return isSearch ? programOutput(text, cut) : undefined;
  const hits = meansEveryHit(passage) ? all : withoutDuplicates(all);
  const distinct = hits.map(({ raw }) => raw).join("\n");
  const fits = text.length <= cut.limit || groupHits(distinct).length <= cut.room;
  const short = fits ? distinct : topHits(hits, cut);
  // Lite groups the hits of known search tools afterwards.
  return { text: isSearch ? short : groupHits(short), omits: short !== distinct };
}

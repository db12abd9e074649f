import type { Settings } from "../../../shared/settings/compression.ts";
import { isSpared } from "../exemptions.ts";
import { type Segment, type SentSegment, sentText } from "../segment.ts";
import { covers, type Facts, factsOf } from "./facts.ts";

export type Level = "aggressive" | "ultra";
export type Thresholds = Settings["aggressive"]["thresholds"];

/** A segment that has outlived its use. */
export interface Due {
  index: number;
  /** For how many turns it has been carried since. */
  overdue: number;
  /** About how many characters aging it would save. */
  chars: number;
}

/** A summary would be no shorter. */
const MIN_RESULT_CHARS = 300;
const MIN_PROSE_CHARS = { aggressive: 1500, ultra: 300 };
const SUMMARY_SHARE = 0.15;
const SUMMARY_CHARS = 120;
const PROSE_KEPT_SHARE = 0.5;
const COMPARED_READS = 4;

/** What the turns after a segment have done. */
class Later {
  readonly mentioned = new Map<string, number>();
  readonly edited = new Map<string, number>();
  readonly reads = new Map<string, Segment[]>();
  readonly runs = new Map<string, number>();

  add(segment: Segment, { kind, files, edits, commandLine }: Facts): void {
    for (const file of files) {
      if (kind === "prose" && !this.mentioned.has(file)) this.mentioned.set(file, segment.turn);
      if (edits && !this.edited.has(file)) this.edited.set(file, segment.turn);
      if (kind === "file") this.reads.set(file, [segment, ...(this.reads.get(file) ?? [])].slice(0, COMPARED_READS));
    }
    if (commandLine && kind !== "file") this.runs.set(commandLine, segment.turn);
  }
}

const latest = (turns: Map<string, number>, files: string[]) =>
  files.reduce((last, file) => Math.max(last, turns.get(file) ?? -Infinity), -Infinity);

/** The last turn on which a result is still sent whole. */
function lastTurnOf(segment: Segment, facts: Facts, later: Later, tiers: Thresholds, level: Level): number {
  const { turn } = segment;
  const [short, long] = level === "ultra" ? [tiers.verbatim, tiers.light] : [tiers.light, tiers.moderate];
  if (facts.kind === "file" || facts.kind === "diff") {
    const newer = facts.files.flatMap((file) => later.reads.get(file) ?? []).find((read) => covers(read, segment));
    if (newer) return newer.turn;
    // The latest view of a file stays for as long as work on the file goes on.
    return Math.max(turn + long, latest(later.mentioned, facts.files) + long, latest(later.edited, facts.files) + long);
  }
  const rerun = later.runs.get(facts.commandLine ?? "") ?? Infinity;
  return Math.min(rerun, turn + (facts.failed || facts.kind === "other" ? long : short));
}

/**
 * The segments that a checkpoint would summarise now, oldest first. With `keptTurns`, everything older than that is
 * due whatever its use, which is how a prompt is made to fit.
 */
export function dueSegments(sent: readonly SentSegment[], settings: Settings, level: Level, keptTurns?: number): Due[] {
  if (!settings.aggressive.summarizerEnabled) return [];
  const tiers = settings.aggressive.thresholds;
  const segments = sent.map(({ segment }) => segment);
  const now = segments.at(-1)?.turn ?? 0;
  const later = new Later();
  const due: Due[] = [];
  let lastUserTurn: number | undefined;
  for (let index = sent.length - 1; index >= 0; index--) {
    const entry = sent[index];
    const facts = entry?.segment.role === "system" ? undefined : factsOf(segments, index);
    if (!entry || !facts) continue;
    const { segment, form } = entry;
    const size = sentText(entry).length;
    const isResult = facts.kind !== "prose";
    if (segment.role === "user" && !isResult) lastUserTurn ??= segment.turn;

    let lastTurn = Infinity;
    if (form?.aged === "summary") {
      // Nothing more to take.
    } else if (isResult && segment.text.length >= MIN_RESULT_CHARS && !facts.instructs) {
      const spared = isSpared({ ...facts, text: "", commands: [] }, settings.neverShorten);
      if (!spared) lastTurn = lastTurnOf(segment, facts, later, tiers, level);
      if (!spared && keptTurns !== undefined) lastTurn = Math.min(lastTurn, segment.turn + keptTurns);
    } else if (segment.role === "assistant" && size >= MIN_PROSE_CHARS[level] && segment.turn !== lastUserTurn) {
      // The answer that the user last replied to may be the plan that is being carried out.
      lastTurn = segment.turn + Math.min(level === "ultra" ? tiers.light : tiers.moderate, keptTurns ?? Infinity);
    }
    lastTurn = Math.max(lastTurn, segment.turn + Math.min(tiers.verbatim, keptTurns ?? Infinity));
    if (now > lastTurn) {
      const left = isResult ? SUMMARY_CHARS + size * SUMMARY_SHARE : size * PROSE_KEPT_SHARE;
      due.push({ index, overdue: now - lastTurn, chars: Math.max(size - left, 0) });
    }
    later.add(segment, facts);
  }
  return due.reverse();
}

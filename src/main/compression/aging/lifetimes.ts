import { mapValues } from "es-toolkit";
import type { Settings } from "../../../shared/settings/compression.ts";
import { type Item, type SentItem, sentText } from "../../prompt/item.ts";
import { isRecall, isSpared } from "../exemptions.ts";
import { covers, type Facts, factsOf, isMissed } from "./facts.ts";
import { Uses } from "./uses.ts";

export type Level = "balanced" | "aggressive" | "ultra";
type Thresholds = Settings["aggressive"]["thresholds"];

/** Where the tiers in the settings overlap, the milder one wins. */
export function tiersOf(settings: Settings): Thresholds {
  const { verbatim, light, moderate } = settings.aggressive.thresholds;
  return { verbatim, light: Math.max(verbatim, light), moderate: Math.max(verbatim, light, moderate) };
}

/** An item that has outlived its use. */
export interface Due {
  index: number;
  /** For how many turns it has been carried since. */
  overdue: number;
  /** About how many characters aging it would save. */
  chars: number;
}

/** A summary would be no shorter. */
const MIN_RESULT_CHARS = 300;
const MIN_PROSE_CHARS = { balanced: Infinity, aggressive: 1500, ultra: 300 };
const SUMMARY_SHARE = 0.08;
const SUMMARY_CHARS = 120;
const PROSE_KEPT_SHARE = 0.5;

/** How a conversation is aged. */
export interface Policy {
  level: Level;
  settings: Settings;
  /** The agent has the recall tool. */
  recalls?: boolean;
  missedFiles?: readonly string[];
  /** How often it has had to fetch something again. */
  misses?: number;
}

/** For how many turns after its last use an item stays. */
interface Lives {
  /** A passed run or a search. */
  spent: number;
  /** A failure, a diff, another tool's result, or a file that is not the project's. */
  open: number;
  /** A file, since it was read, since the agent mentioned it, and since the user did. */
  read: number;
  mentioned: number;
  named: number;
  /** A file since its last edit, a report or a message. */
  working: number;
}

/** Each miss adds this share to the lifetimes, up to double. */
const LONGER_PER_MISS = 0.1;
/** Dependencies, logs, scratch files and old revisions are read to be understood, and not to be edited. */
const NOT_EDITED =
  /node_modules|site-packages|\/pkg\/mod\/|\.cargo\/|(?:^|\s)(?:\/private)?\/tmp\/|tool-results|\.(?:log|output|lock)\b|git show \S+:/;

export function livesOf({ level, settings, misses = 0 }: Policy): Lives {
  const { verbatim, light, moderate } = tiersOf(settings);
  const lives = {
    balanced: { spent: 3, open: 5, read: 20, mentioned: 10, named: 20, working: 40 },
    aggressive: { spent: verbatim, open: light, read: light, mentioned: light, named: moderate, working: moderate },
    ultra: { spent: verbatim, open: verbatim, read: verbatim, mentioned: verbatim, named: light, working: light },
  }[level];
  return mapValues(lives, (turns) => Math.ceil(turns * Math.min(1 + misses * LONGER_PER_MISS, 2)));
}

/** The last turn on which a result is still sent whole. */
function lastTurnOf(item: Item, facts: Facts, uses: Uses, lives: Lives): number {
  const { turn } = item;
  const { kind, files, path, commandLine = "" } = facts;
  if (kind !== "file" && kind !== "diff") {
    const use = facts.report ? "working" : facts.failed || kind === "other" ? "open" : "spent";
    return Math.min(uses.nextRun(facts.commandLine), turn + lives[use]);
  }
  const newer = uses.laterReads(facts).find((read) => covers(read, item));
  if (newer) return newer.turn;
  if (facts.document && uses.isNamedByUser(files)) return Infinity;
  const isForReading = kind === "diff" || NOT_EDITED.test(path ?? (files.length < 2 ? commandLine : ""));
  return Math.max(
    turn + (isForReading ? lives.open : lives.read),
    uses.lastMention(files) + lives.mentioned,
    uses.isNamedByUser(files) ? Math.max(turn, uses.lastNamed(files)) + lives.named : 0,
    kind === "diff" ? 0 : uses.lastEdit(files) + lives.working,
  );
}

/**
 * The items that a checkpoint would summarise now, oldest first. With `keptTurns`, everything older than that is
 * due whatever its use, which is how a prompt is made to fit.
 */
export function dueItems(sent: readonly SentItem[], policy: Policy, keptTurns?: number): Due[] {
  const { level, settings, missedFiles = [] } = policy;
  if (!settings.aggressive.summarizerEnabled) return [];
  const tiers = tiersOf(settings);
  const items = sent.map(({ item }) => item);
  const now = items.at(-1)?.turn ?? 0;
  const uses = new Uses(items);
  const due: Due[] = [];
  let lastUserTurn: number | undefined;
  for (let index = sent.length - 1; index >= 0; index--) {
    const entry = sent[index];
    const facts = entry?.item.role === "system" ? undefined : factsOf(items, index);
    if (!entry || !facts) continue;
    const { item, form } = entry;
    const size = sentText(entry).length;
    const isResult = facts.kind !== "prose";
    if (item.role === "user" && !isResult) lastUserTurn ??= item.turn;

    const lives = livesOf(policy);
    let lastTurn = Infinity;
    if (form?.aged === "summary") {
      // Nothing more to take.
    } else if (isResult && item.text.length >= MIN_RESULT_CHARS && !facts.instructs) {
      const spared =
        (level === "balanced" && !policy.recalls && !facts.repeatable) ||
        (item.call && isRecall(item.call)) ||
        isMissed(facts, missedFiles) ||
        facts.subjects?.some((subject) => isSpared(subject, settings.neverShorten));
      if (!spared) lastTurn = lastTurnOf(item, facts, uses, lives);
      if (!spared && keptTurns !== undefined) lastTurn = Math.min(lastTurn, item.turn + keptTurns);
    } else if (item.role === "assistant" && size >= MIN_PROSE_CHARS[level] && item.turn !== lastUserTurn) {
      // The answer that the user last replied to may be the plan that is being carried out.
      lastTurn = item.turn + Math.min(lives.working, keptTurns ?? Infinity);
    }
    lastTurn = Math.max(lastTurn, item.turn + Math.min(tiers.verbatim, keptTurns ?? Infinity));
    if (now > lastTurn) {
      const left = isResult ? SUMMARY_CHARS + size * SUMMARY_SHARE : size * PROSE_KEPT_SHARE;
      due.push({ index, overdue: now - lastTurn, chars: Math.max(size - left, 0) });
    }
    uses.stepBackOver(item, facts);
  }
  return due.reverse();
}

import type { Settings } from "../../../shared/settings/compression.ts";
import { type Item, type SentItem, sentText } from "../../prompt/item.ts";
import { isSpared } from "../exemptions.ts";
import { covers, type Facts, factsOf } from "./facts.ts";
import { Uses } from "./uses.ts";

export type Level = "aggressive" | "ultra";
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
const MIN_PROSE_CHARS = { aggressive: 1500, ultra: 300 };
const SUMMARY_SHARE = 0.08;
const SUMMARY_CHARS = 120;
const PROSE_KEPT_SHARE = 0.5;

/**
 * The tier at whose end an item is due, counted from its last use. `spent`: a passed run or a search. `open`: a
 * failure, or a file that was only looked at. `working`: a file that the user named or the agent edited, a report
 * or a message.
 */
const LIFE = {
  aggressive: { spent: "verbatim", open: "light", working: "moderate" },
  ultra: { spent: "verbatim", open: "verbatim", working: "verbatim" },
} as const satisfies Record<Level, Record<string, keyof Thresholds>>;

/** The last turn on which a result is still sent whole. */
function lastTurnOf(item: Item, facts: Facts, uses: Uses, tiers: Thresholds, level: Level): number {
  const { turn } = item;
  const { kind, files } = facts;
  const life = (use: keyof (typeof LIFE)[Level]) => tiers[LIFE[level][use]];
  if (kind === "file" || kind === "diff") {
    const newer = uses.laterReads(facts).find((read) => covers(read, item));
    if (newer) return newer.turn;
    if (facts.document && uses.isNamedByUser(files)) return Infinity;
    const idle = life(uses.isNamedByUser(files) ? "working" : "open");
    return Math.max(turn + idle, uses.lastMention(files) + idle, uses.lastEdit(files) + life("working"));
  }
  const use = facts.report ? "working" : facts.failed || kind === "other" ? "open" : "spent";
  return Math.min(uses.nextRun(facts.commandLine), turn + life(use));
}

/**
 * The items that a checkpoint would summarise now, oldest first. With `keptTurns`, everything older than that is
 * due whatever its use, which is how a prompt is made to fit.
 */
export function dueItems(sent: readonly SentItem[], settings: Settings, level: Level, keptTurns?: number): Due[] {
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

    let lastTurn = Infinity;
    if (form?.aged === "summary") {
      // Nothing more to take.
    } else if (isResult && item.text.length >= MIN_RESULT_CHARS && !facts.instructs) {
      const spared = facts.subjects?.some((subject) => isSpared(subject, settings.neverShorten));
      if (!spared) lastTurn = lastTurnOf(item, facts, uses, tiers, level);
      if (!spared && keptTurns !== undefined) lastTurn = Math.min(lastTurn, item.turn + keptTurns);
    } else if (item.role === "assistant" && size >= MIN_PROSE_CHARS[level] && item.turn !== lastUserTurn) {
      // The answer that the user last replied to may be the plan that is being carried out.
      lastTurn = item.turn + Math.min(tiers[LIFE[level].working], keptTurns ?? Infinity);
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

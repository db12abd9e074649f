import type { AuditReport, ModeFigures, TokenUse } from "../../shared/api/audit.ts";
import { type Mode, SHORTENING_MODES } from "../../shared/settings/modes.ts";
import { percent } from "../accounting/breakdown.ts";
import type { Tally } from "./tally.ts";

/** No mode is recommended that loses something in a larger share of the actions, or of the edits alone. */
const MAX_LOST_PERCENT = 2;
/** A harder mode must save this many points more to be worth its risks. */
const MIN_GAIN = 1;
/** The action that goes wrong, and the read that mends it. */
const CALLS_PER_LOSS = 2;
const MAX_CAUSES = 5;

export interface Sources {
  places: string[];
  files: number;
  olderFiles: number;
  failures: AuditReport["skipped"]["causes"];
}

/** `modes` run from the mildest to the hardest. */
export function recommend(modes: readonly ModeFigures[], edits: number): Mode {
  let choice: { mode: Mode; net: number } = { mode: "off", net: 0 };
  for (const { mode, billSavedPercent, lostPercent, lostEdits } of modes) {
    const net = billSavedPercent - CALLS_PER_LOSS * lostPercent;
    const isSafe = Math.max(lostPercent, percent(lostEdits, edits)) <= MAX_LOST_PERCENT;
    if (isSafe && net >= choice.net + MIN_GAIN) choice = { mode, net };
  }
  return choice.mode;
}

function figuresOf(mode: Mode, { modes, actions }: Tally): ModeFigures {
  const { off } = modes;
  const { tokens, costUsd, costTokens, ...counts } = modes[mode];
  const flatBillSavedPercent = percent(off.costTokens - costTokens, off.costTokens);
  return {
    mode,
    tokensSavedPercent: percent(off.tokens - tokens, off.tokens),
    billSavedPercent: off.costUsd ? percent(off.costUsd - costUsd, off.costUsd) : flatBillSavedPercent,
    flatBillSavedPercent,
    savedUsd: off.costUsd ? off.costUsd - costUsd : null,
    lostPercent: percent(counts.lostActions, actions),
    ...counts,
  };
}

export function reportOf(tally: Tally, { places, files, olderFiles, failures }: Sources): AuditReport {
  const { damagedLines, unknownLines, tokensByUse, modes: sums, ...counts } = tally;
  const modes = SHORTENING_MODES.map((mode) => figuresOf(mode, tally));
  const causes = failures.slice(0, MAX_CAUSES);
  return {
    finishedAt: Date.now(),
    places,
    files,
    skipped: { olderFiles, unreadFiles: failures.length, causes, damagedLines, unknownLines },
    ...counts,
    promptTokens: sums.off.tokens,
    costUsd: sums.off.costUsd || null,
    tokensByUse: (Object.entries(tokensByUse) as [TokenUse, number][])
      .filter(([, tokens]) => tokens)
      .sort(([, a], [, b]) => b - a)
      .map(([use, tokens]) => ({ use, tokens, percent: percent(tokens, sums.off.tokens) })),
    modes,
    recommended: recommend(modes, tally.edits),
  };
}

import type { AuditReport, ModeFigures, TokenUse } from "../../shared/api/audit.ts";
import { type Mode, SHORTENING_MODES } from "../../shared/settings/modes.ts";
import { percent } from "../accounting/breakdown.ts";
import type { Tally } from "./tally.ts";

/** No mode is recommended that loses something in a larger share of the actions, or of the edits alone. */
const MAX_LOST_PERCENT = 2;
/** A harder mode must save this many points more to be worth its risks. */
const MIN_GAIN = 1;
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
    // The bill has the read that mends a loss. The action that went wrong is one call more.
    const net = billSavedPercent - lostPercent;
    const isSafe = Math.max(lostPercent, percent(lostEdits, edits)) <= MAX_LOST_PERCENT;
    if (isSafe && net >= choice.net + MIN_GAIN) choice = { mode, net };
  }
  return choice.mode;
}

function figuresOf(mode: Mode, { modes, actions }: Tally): ModeFigures {
  const { off } = modes;
  const { tokens, spentUsd, costUsd: _, costTokens, ...counts } = modes[mode];
  const flatBillSavedPercent = percent(off.costTokens - costTokens, off.costTokens);
  return {
    mode,
    tokensSavedPercent: percent(off.tokens - tokens, off.tokens),
    billSavedPercent: off.spentUsd ? percent(off.spentUsd - spentUsd, off.spentUsd) : flatBillSavedPercent,
    flatBillSavedPercent,
    savedUsd: off.spentUsd ? off.spentUsd - spentUsd : null,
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
    promptTokens: Math.round(sums.off.tokens),
    spentUsd: sums.off.spentUsd || null,
    costUsd: sums.off.costUsd || null,
    tokensByUse: (Object.entries(tokensByUse) as [TokenUse, number][])
      .filter(([, tokens]) => tokens)
      .sort(([, a], [, b]) => b - a)
      .map(([use, tokens]) => ({ use, tokens: Math.round(tokens), percent: percent(tokens, sums.off.tokens) })),
    modes,
    recommended: recommend(modes, tally.edits),
  };
}

import { mergeWith } from "es-toolkit";
import type { TokenUse } from "../../shared/api/audit.ts";
import { MODES, type Mode } from "../../shared/settings/modes.ts";
import type { SkippedLines } from "../agents/transcripts/conversation.ts";

const modeTally = () => ({
  tokens: 0,
  spentUsd: 0,
  costUsd: 0,
  /** The spend in uncached tokens, which a model with no price has too. */
  costTokens: 0,
  lostActions: 0,
  lostEdits: 0,
  checkpoints: 0,
  unagedCalls: 0,
});
export type ModeTally = ReturnType<typeof modeTally>;

/** Sums over model calls. Mode `off` stands for life without Pith. */
export interface Tally extends SkippedLines {
  conversations: number;
  calls: number;
  estimatedCalls: number;
  unpricedCalls: number;
  actions: number;
  edits: number;
  tokensByUse: Partial<Record<TokenUse, number>>;
  modes: Record<Mode, ModeTally>;
}

export const emptyTally = (): Tally => ({
  damagedLines: 0,
  unknownLines: 0,
  conversations: 0,
  calls: 0,
  estimatedCalls: 0,
  unpricedCalls: 0,
  actions: 0,
  edits: 0,
  tokensByUse: {},
  modes: Object.fromEntries(MODES.map((mode) => [mode, modeTally()])) as Tally["modes"],
});

export function addTally(sum: Tally, more: Tally): void {
  mergeWith(sum, more, (held = 0, added) => (typeof added === "number" ? held + added : undefined));
}

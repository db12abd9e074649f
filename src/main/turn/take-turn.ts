import { bindsThinking } from "../accounting/model-names.ts";
import type { Revision } from "../dialects/write.ts";
import type { Ledger } from "../ledger/ledger.ts";
import type { Sent } from "../ledger/sent.ts";
import { systemForms } from "../ledger/system-forms.ts";
import { ageIfWorthwhile } from "./age.ts";
import { fitToTarget } from "./fit.ts";
import { replay } from "./replay.ts";
import { shortenNew, withStyles } from "./shorten-new.ts";
import { type Draft, type Runners, type Turn, withSkip } from "./turn.ts";

const sentOf = ({ system, items, notes }: Draft): Sent => ({
  history: items,
  notes: { ...notes, system: systemForms(system) },
});

/** Replays the history as it was sent, shortens what is new, ages and fits it, and records the result before it leaves. */
export async function takeTurn(
  turn: Turn,
  ledger: Pick<Ledger, "record" | "remember">,
  runners: Runners,
): Promise<Draft> {
  const { draft: replayed, fresh } = replay(turn);
  let draft = replayed;
  // Whatever fails, the history must still go as it did before.
  const attempt = async (step: string, stage: () => Promise<Draft>) => {
    draft = await stage().catch((error) => withSkip(draft, step, `failed: ${String(error)}`));
  };
  await attempt("all", () => shortenNew(turn, draft, fresh, runners));
  draft = withStyles(turn, draft);
  await attempt("aging", () => ageIfWorthwhile(turn, draft, runners));
  await attempt("aging", () => fitToTarget(turn, draft, fresh.items, runners));

  try {
    ledger.record(turn.past, sentOf(draft), turn.now);
    return draft;
  } catch (error) {
    // What cannot be recorded could not be sent the same way again.
    ledger.remember(turn.past, sentOf(replayed));
    const reason = `the ledger could not be written, so new text went unchanged: ${(error as Error).message}`;
    return withSkip(replayed, "ledger", reason);
  }
}

/** What a dialect must write for `model`. Thinking that a checkpoint voided goes only if that model binds it. */
export const revisionOf = ({ system, items, notes }: Draft, model: string): Revision => ({
  system,
  items,
  instructions: notes.styles?.text,
  thinkingFrom: notes.thinkingFrom && bindsThinking(model) ? notes.thinkingFrom : 0,
});

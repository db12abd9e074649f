import type { Revision } from "../dialects/write.ts";
import type { Ledger } from "../ledger/ledger.ts";
import type { Sent } from "../ledger/sent.ts";
import { systemForms } from "../ledger/system-forms.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { ageIfWorthwhile } from "./age.ts";
import { fitToTarget } from "./fit.ts";
import { noteMisses } from "./misses.ts";
import { asLastSent, replay } from "./replay.ts";
import { shortenNew, withStyles } from "./shorten-new.ts";
import { withThought } from "./task.ts";
import { guardThinking, omittedThinking } from "./thinking.ts";
import { type Draft, type Runners, type Turn, withSkip } from "./turn.ts";

const sentOf = ({ system, items, notes }: Draft): Sent => ({
  forms: items.map(({ form }) => form),
  notes: { ...notes, system: systemForms(system) },
});

/** Replays the history as it was sent, shortens what is new, ages and fits it, and records the result before it leaves. */
export async function takeTurn(
  turn: Turn,
  ledger: Pick<Ledger, "record" | "remember">,
  runners: Runners,
): Promise<Draft> {
  const last = asLastSent(turn);
  let { draft, fresh } = replay(turn, last);
  // Whatever fails, the history must still go as it did before.
  const attempt = async (step: string, stage: () => Promise<Draft>) => {
    draft = await stage().catch((error) => withSkip(draft, step, `failed: ${String(error)}`));
  };
  if (turn.prompt.heldByProvider) {
    draft = withSkip(draft, "all", "the provider keeps this conversation, so what it was sent could not be sent again");
  } else {
    await attempt("all", async () => noteMisses(turn, withThought(turn, draft)));
    await attempt("all", () => shortenNew(turn, draft, fresh, runners));
    draft = withStyles(turn, draft);
    await attempt("aging", () => ageIfWorthwhile(turn, draft, runners));
    await attempt("aging", () => fitToTarget(turn, draft, fresh.items, runners));
  }
  draft = guardThinking(turn, last, draft);

  try {
    ledger.record(turn.past, sentOf(draft), turn.now);
    return draft;
  } catch (error) {
    // What cannot be recorded could not be sent the same way again.
    ledger.remember(turn.past, sentOf(last));
    const reason = `the ledger could not be written, so new text went unchanged: ${(error as Error).message}`;
    return withSkip(last, "ledger", reason);
  }
}

/** What a dialect must write for `model`. */
export const revisionOf = (prompt: Prompt, { system, items, notes }: Draft, model: string): Revision => ({
  system,
  items,
  instructions: notes.styles?.text,
  omitted: omittedThinking(prompt, notes, model),
});

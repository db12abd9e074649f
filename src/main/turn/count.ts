import type { Revision } from "../dialects/write.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { type Prompt, turnOf } from "../prompt/prompt.ts";
import { asLastSent } from "./replay.ts";
import { revisionOf } from "./take-turn.ts";

/** A conversation is counted as it was sent. A lone text is counted to learn its own size, so it stays whole. */
export function revisionToCount(ledger: Ledger, prompt: Prompt, model: string): Revision {
  if (!turnOf(prompt)) return {};
  const found = ledger.find(prompt);
  const sent = ledger.sentFor(found);
  const past = sent ? { ...found, sent, settled: prompt.items.length, forgotten: false } : found;
  return revisionOf(prompt, asLastSent({ prompt, past, model }), model);
}

import { bindsThinking } from "../accounting/model-names.ts";
import type { Revision } from "../dialects/write.ts";
import type { Prepared, Turn } from "./turn.ts";

/** What a dialect must write for `model`. Thinking that a checkpoint voided goes only if that model binds it. */
export function revisionOf({ replay }: Turn, { sent, notes }: Prepared, model: string): Revision {
  const voids = notes.thinkingFrom > 0 && bindsThinking(model);
  const thinkingFrom = voids ? replay.thread.system.length + notes.thinkingFrom : 0;
  return { sent, instructions: notes.styles?.text, thinkingFrom };
}

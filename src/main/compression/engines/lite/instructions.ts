import { excerpt, marker } from "../../../prompt/notes.ts";
import type { Passage } from "../../../reading/passage.ts";
import type { Rewrite, StepContext } from "../../step.ts";

const MIN_REPEAT_CHARS = 160;
const QUOTED_CHARS = 30;

/**
 * The speaker's message that still stands: the last one, or the one that it repeats. To repeat any earlier one is to
 * overrule those in between, so such a repeat must be read in full.
 */
function standingMessage({ item, earlier }: StepContext): { index: number; text: string } | undefined {
  let standing: { index: number; text: string } | undefined;
  for (let index = earlier.length - 1; index >= 0; index--) {
    const { item: other, form } = earlier[index] ?? { item };
    if (other.role !== item.role && other.role !== "system") continue;
    if (other.role !== item.role || other.text !== (standing?.text ?? other.text)) return undefined;
    standing = { index, text: other.text };
    if (!form?.refersBack) return standing;
  }
  return undefined;
}

export function dedupSystemPrompt({ text }: Passage, context: StepContext): Rewrite | undefined {
  const { item, cacheMarked } = context;
  const standing = item.role === "system" && !cacheMarked ? standingMessage(context) : undefined;
  const note = marker(`repeats the last system message, "${excerpt(text, QUOTED_CHARS)}"`);
  return standing?.text === text && note.length < text.length ? { text: note, refersTo: [standing.index] } : undefined;
}

/** Replaces the opening of a message where that is the whole of the speaker's last one. */
export function removeRepeatedInstructions({ text }: Passage, context: StepContext): Rewrite | undefined {
  const { item } = context;
  const standing = text.length < MIN_REPEAT_CHARS || item.systemPrompt ? undefined : standingMessage(context);
  // Pasted code is what an edit will quote.
  if (!standing || /```|~~~/.test(standing.text)) return undefined;
  const rest = text.slice(standing.text.length);
  if (standing.text.length < MIN_REPEAT_CHARS || !text.startsWith(standing.text) || /^[^\r\n]/.test(rest))
    return undefined;
  const note = marker(`repeats the last ${item.role} message, "${excerpt(text, QUOTED_CHARS)}"`);
  return { text: note + rest, refersTo: [standing.index] };
}

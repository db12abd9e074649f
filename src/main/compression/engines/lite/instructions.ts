import { excerpt, marker } from "../../markers.ts";
import { protectedSpans } from "../../protected.ts";
import type { Passage } from "../../reading/passage.ts";
import { type Segment, type SentSegment, sentText } from "../../segment.ts";
import type { Rewrite, StepContext } from "../../step.ts";

const MIN_REPEAT_CHARS = 160;
const QUOTED_CHARS = 40;

export function dedupSystemPrompt(
  { text }: Passage,
  { segment, earlier, cacheMarked }: StepContext,
): Rewrite | undefined {
  if (segment.role !== "system" || cacheMarked) return undefined;
  const first = earlier.findIndex((sent) => sent.segment.role === "system" && sent.segment.text === segment.text);
  const note = marker(`repeats the system message "${excerpt(text, QUOTED_CHARS / 2)}"`);
  return first >= 0 && note.length < text.length ? { text: note, refersTo: [first] } : undefined;
}

/** Paragraphs and the blank lines between them, alternately. A fenced block is never divided. */
function splitParagraphs(text: string): string[] {
  const fences = /```|~~~/.test(text) ? protectedSpans(text).filter(({ kind }) => kind === "fenced code") : [];
  const pieces: string[] = [];
  let from = 0;
  let next = 0;
  for (const { 0: gap, index } of text.matchAll(/\r?\n\r?\n[\r\n]*/g)) {
    while ((fences[next]?.end ?? Number.POSITIVE_INFINITY) <= index) next++;
    if ((fences[next]?.start ?? Number.POSITIVE_INFINITY) < index) continue;
    pieces.push(text.slice(from, index), gap);
    from = index + gap.length;
  }
  pieces.push(text.slice(from));
  return pieces;
}

const splitCache = new WeakMap<SentSegment, { pieces: string[]; places: Map<string, number> }>();

function paragraphsOf(sent: SentSegment) {
  let split = splitCache.get(sent);
  if (!split) {
    const pieces = splitParagraphs(sentText(sent));
    split = { pieces, places: new Map(pieces.map((piece, at) => [piece, at])) };
    splitCache.set(sent, split);
  }
  return split;
}

const MAX_MESSAGES = 50;

/** A job only adds to its list, so each entry is looked at once. */
const longMessages = new WeakMap<
  readonly SentSegment[],
  { seen: number; byRole: Record<string, [SentSegment, number][]> }
>();

/** The speaker's last long messages. The system prompt may change between requests, so nothing points into it. */
function recentMessages(earlier: readonly SentSegment[], role: Segment["role"]) {
  const found = longMessages.get(earlier) ?? { seen: 0, byRole: {} };
  longMessages.set(earlier, found);
  for (const sent of earlier.slice(found.seen)) {
    const index = found.seen++;
    if (sent.segment.systemPrompt || sentText(sent).length < MIN_REPEAT_CHARS) continue;
    found.byRole[sent.segment.role] ??= [];
    found.byRole[sent.segment.role]?.push([sent, index]);
  }
  return (found.byRole[role] ?? []).slice(-MAX_MESSAGES).map(([sent, index]) => ({ index, ...paragraphsOf(sent) }));
}

/** Replaces paragraphs that the same speaker has already sent, word for word and in the same order. */
export function removeRepeatedInstructions({ text }: Passage, { segment, earlier }: StepContext): Rewrite | undefined {
  if (text.length < MIN_REPEAT_CHARS) return undefined;
  const sources = recentMessages(earlier, segment.role);
  const pieces = splitParagraphs(text);
  const refersTo = new Set<number>();
  let short = "";
  for (let at = 0; at < pieces.length; at += 2) {
    const first = pieces[at] ?? "";
    let best = { last: at, index: -1 };
    for (const { pieces: theirs, places, index } of sources) {
      const place = places.get(first);
      if (place === undefined) continue;
      let last = at;
      while (last + 2 < pieces.length && pieces[last + 2] === theirs[place + last + 2 - at]) last += 2;
      if (best.index < 0 || last > best.last) best = { last, index };
    }
    const repeated = pieces.slice(at, best.last + 1).join("");
    const ending = repeated.slice(-QUOTED_CHARS).replace(/^\S*\s|^[\udc00-\udfff]/, "");
    const note = marker(
      `said again, exactly as earlier: "${excerpt(repeated, QUOTED_CHARS)}" to "${excerpt(ending, QUOTED_CHARS)}"`,
    );
    // Pasted code is what an edit will quote, so it stays where the user put it.
    const isReplaced = best.index >= 0 && repeated.length >= MIN_REPEAT_CHARS && !/```|~~~/.test(repeated);
    if (isReplaced) refersTo.add(best.index);
    short += (isReplaced ? note : repeated) + (pieces[best.last + 1] ?? "");
    at = best.last;
  }
  return refersTo.size ? { text: short, refersTo: [...refersTo] } : undefined;
}

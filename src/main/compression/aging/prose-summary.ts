import { counted, omissionMarker } from "../../prompt/notes.ts";
import { protectedSpans } from "../protected.ts";
import type { StepContext } from "../step.ts";
import { namesIn } from "./names.ts";

export interface PruneOptions extends Pick<StepContext, "recall"> {
  /** The share of the sentences' characters that is kept. */
  rate: number;
  /** A sentence that scores this or more always stays. */
  minScore: number;
  /** The names in the current work. */
  current: ReadonlySet<string>;
  /** Set to thin code blocks: those met so far, from the newest message back. */
  seenBlocks?: Set<string>;
}

const FENCED_BLOCK = /^(```.*\n[\s\S]*?^```[ \t]*$)/m;
const COMMAND_FENCE = /^```(?:\w*bash\w*|sh|shell|zsh)\b/;
const SENTENCE_END = /(?<=[.!?。！？])[ \t]+|\n+/g;
const DECIDES = /\b(?:(?:I|we)(?: will|'ll) (?:use|keep|go with)|chose|decided|agreed|must|never)\b/i;
const MIN_THINNED_LINES = 12;
const KEPT_EDGE_LINES = 3;
const GAP = "… ";

/** An old message of the model's with its least telling sentences left out. Sentences go whole, so none is turned. */
export function pruneProse(text: string, options: PruneOptions): string {
  const pieces = text.split(FENCED_BLOCK).map((piece, at) => (at % 2 ? [piece] : sentencesOf(piece)));
  const sentences = pieces.flatMap((piece, at) => (at % 2 ? [] : piece));
  const dropped = leastTelling(sentences, options);
  let place = 0;
  const body = pieces.flatMap((piece, at) =>
    piece.map((part) => {
      if (at % 2) return thinBlock(part, options);
      place++;
      if (!dropped.has(place - 1)) return part;
      return (dropped.has(place - 2) ? "" : GAP) + (part.endsWith("\n") && !dropped.has(place) ? "\n" : "");
    }),
  );
  const what = `${counted(dropped.size, "sentence")} of this old message`;
  const note = omissionMarker(what, {}, options);
  return dropped.size ? `${body.join("").trimEnd()}\n${note}` : body.join("");
}

/** Each with the space after it. A full stop within a protected item ends nothing. */
function sentencesOf(text: string): string[] {
  const spans = protectedSpans(text);
  const sentences: string[] = [];
  let start = 0;
  let span = 0;
  for (const { index, 0: space } of text.matchAll(SENTENCE_END)) {
    while ((spans[span]?.end ?? Infinity) <= index) span++;
    if ((spans[span]?.start ?? Infinity) < index || /^\s*\d+\.$/.test(text.slice(start, index))) continue;
    sentences.push(text.slice(start, index + space.length));
    start = index + space.length;
  }
  return start < text.length ? [...sentences, text.slice(start)] : sentences;
}

function scoreOf(sentence: string, current: ReadonlySet<string>): number {
  if (!sentence.trim() || sentence.startsWith("#")) return 1;
  const names = [...namesIn(sentence).keys()];
  if (names.some((name) => current.has(name)) || (names.length && DECIDES.test(sentence))) return 1;
  return Math.min(names.length / 10, 0.2) + (/\d|`|https?:/.test(sentence) ? 0.05 : 0);
}

function leastTelling(sentences: string[], { rate, minScore, current }: PruneOptions): Set<number> {
  let excess = sentences.reduce((sum, { length }) => sum + length, 0) * (1 - rate);
  const dropped = new Set<number>();
  // The opening says what the message is about, and the close what it concluded.
  const middle = sentences.map((sentence, at) => ({ at, length: sentence.length, score: scoreOf(sentence, current) }));
  for (const { at, length, score } of middle.slice(1, -1).sort((a, b) => a.score - b.score)) {
    if (excess <= 0 || score >= minScore) break;
    dropped.add(at);
    excess -= length;
  }
  return dropped;
}

function thinBlock(block: string, { seenBlocks: seen, recall }: PruneOptions): string {
  // In an agent without tool calls, a fenced command is the call.
  if (!seen || COMMAND_FENCE.test(block)) return block;
  const [opening, ...rest] = block.split("\n");
  const code = rest.slice(0, -1);
  const repeated = seen.has(block);
  seen.add(block);
  if (code.length < (repeated ? KEPT_EDGE_LINES : MIN_THINNED_LINES)) return block;
  const kept = repeated ? 1 : KEPT_EDGE_LINES;
  const note = omissionMarker(`${counted(code.length - kept, "more line")} of this old code block`, {}, { recall });
  return [opening, ...code.slice(0, kept), note, rest.at(-1)].join("\n");
}

// js-tiktoken's own encoder also builds tables for decoding, at ten times the time and memory that counting needs.
// gpt-tokenizer keeps 25 MB more resident, and takes seconds over a megabyte of one character.
import o200k from "js-tiktoken/ranks/o200k_base";

const PIECE = new RegExp(o200k.pat_str, "gu");
const NOT_ASCII = /[^\0-\x7f]/;
// Merging is quadratic in a piece's length, and the pattern in a run of like characters.
const MAX_PIECE_BYTES = 128;
const TEXT_PART = /[^\n]{1,2000}\n*|\n+/gu;
const MAX_MERGED_PIECES = 50_000;

/** Each token's rank, by its bytes as a binary string. */
let ranks: Map<string, number> | undefined;
/** The counts of recent pieces that are several tokens. */
const merged = new Map<string, number>();

function loadRanks(): Map<string, number> {
  const loaded = new Map<string, number>();
  for (const line of o200k.bpe_ranks.split("\n")) {
    const [, first, ...tokens] = line.split(" ");
    for (const [at, token] of tokens.entries()) loaded.set(atob(token), Number(first) + at);
  }
  return loaded;
}

/** o200k tokens, in linear time. */
export function countTokens(text: string): number {
  ranks ??= loadRanks();
  let total = 0;
  for (const [part] of text.matchAll(TEXT_PART)) {
    const ascii = !NOT_ASCII.test(part);
    for (const piece of part.match(PIECE) ?? []) {
      const bytes = ascii ? piece : Buffer.from(piece).toString("latin1");
      for (let at = 0; at < bytes.length; at += MAX_PIECE_BYTES) {
        const cut = bytes.slice(at, at + MAX_PIECE_BYTES);
        total += ranks.has(cut) ? 1 : (merged.get(cut) ?? merge(cut, ranks));
      }
    }
  }
  return total;
}

/** Byte-pair encoding: the neighbours that make the token of the lowest rank are joined, until none make a token. */
function merge(bytes: string, ranks: ReadonlyMap<string, number>): number {
  const parts = bytes.split("");
  const rankAt = (at: number) => (at + 1 < parts.length && ranks.get(`${parts[at]}${parts[at + 1]}`)) || Infinity;
  const pairs = parts.map((_, at) => rankAt(at));
  for (let lowest = Math.min(...pairs); lowest < Infinity; lowest = Math.min(...pairs)) {
    const at = pairs.indexOf(lowest);
    parts.splice(at, 2, `${parts[at]}${parts[at + 1]}`);
    pairs.splice(at, 2, rankAt(at));
    if (at > 0) pairs[at - 1] = rankAt(at - 1);
  }
  if (merged.size >= MAX_MERGED_PIECES) merged.clear();
  // A slice shares memory with the whole text that it was cut from; the copy lets that text go.
  merged.set(parts.join(""), parts.length);
  return parts.length;
}

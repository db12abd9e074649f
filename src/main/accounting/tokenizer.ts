import { Tiktoken } from "js-tiktoken/lite";
import ranks from "js-tiktoken/ranks/o200k_base";

const PIECE = new RegExp(ranks.pat_str, "gu");
// Encoding is quadratic in a piece's length, and the pattern in a run of like characters.
const PIECE_PART = /.{1,64}/gsu;
const TEXT_PART = /[^\n]{1,2000}\n*|\n+/gu;
const MAX_KNOWN_PIECES = 100_000;

const knownPieces = new Map<string, number>();
let encoder: Tiktoken | undefined;

/** o200k tokens, in linear time. The first call builds the vocabulary, which takes most of a second. */
export function countTokens(text: string): number {
  let total = 0;
  for (const [part] of text.matchAll(TEXT_PART)) {
    for (const piece of part.match(PIECE) ?? []) total += knownPieces.get(piece) ?? learn(piece);
  }
  return total;
}

function learn(piece: string): number {
  encoder ??= new Tiktoken(ranks);
  const parts = piece.match(PIECE_PART) ?? [];
  let tokens = 0;
  if (parts.length > 1) {
    for (const part of parts) tokens += knownPieces.get(part) ?? learn(part);
    return tokens;
  }
  tokens = encoder.encode(piece, [], []).length;
  if (knownPieces.size >= MAX_KNOWN_PIECES) knownPieces.clear();
  // A match shares memory with the whole text it was cut from; the copy lets that text go.
  knownPieces.set(structuredClone(piece), tokens);
  return tokens;
}

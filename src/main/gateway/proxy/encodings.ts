import type { Transform } from "node:stream";
import { createBrotliDecompress, createUnzip, createZstdDecompress } from "node:zlib";

const DECODERS = new Map<string, () => Transform>([
  ["gzip", createUnzip],
  ["x-gzip", createUnzip],
  ["deflate", createUnzip],
  ["br", createBrotliDecompress],
  ["zstd", createZstdDecompress],
]);

/** A stream that undoes a `content-encoding`, if it is one that needs undoing and can be. */
export const decoderOf = (encoding: unknown): Transform | undefined =>
  DECODERS.get(String(encoding).trim().toLowerCase())?.();

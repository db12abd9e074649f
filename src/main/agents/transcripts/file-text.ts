import { createReadStream } from "node:fs";
import { extname } from "node:path";
import { pipeline, type Readable, type Transform } from "node:stream";
import { createGunzip, createZstdDecompress } from "node:zlib";

/** The most that is held of one line, or of a recording. */
export const MAX_CHARS = 64 * 2 ** 20;

export const JSON_FILE = /\.json(\.gz|\.zst)?$/i;

const DECOMPRESSORS = new Map<string, () => Transform>([
  [".gz", createGunzip],
  [".zst", createZstdDecompress],
]);

async function* textOf(file: string): AsyncGenerator<string> {
  const decompressor = DECOMPRESSORS.get(extname(file).toLowerCase());
  const stored = createReadStream(file);
  // A failure of either stream surfaces in the loop below.
  const bytes: Readable = decompressor ? pipeline(stored, decompressor(), () => {}) : stored;
  const decoder = new TextDecoder();
  for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
}

export async function wholeText(file: string): Promise<string> {
  let text = "";
  for await (const part of textOf(file)) {
    text += part;
    if (text.length > MAX_CHARS) throw new Error(`it is over the limit of ${MAX_CHARS / 2 ** 20} MB`);
  }
  return text;
}

/** A line past the limit is cut there. Node's readline would hold it all, and would also split JSON at U+2028. */
export async function* linesOf(file: string): AsyncGenerator<string> {
  let line = "";
  for await (const part of textOf(file)) {
    for (const [at, piece] of part.split("\n").entries()) {
      if (at) {
        yield line;
        line = "";
      }
      if (line.length < MAX_CHARS) line += piece;
    }
  }
  yield line;
}

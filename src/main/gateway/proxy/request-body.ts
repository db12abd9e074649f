import type { IncomingMessage } from "node:http";
import type { Readable } from "node:stream";
import { ApiError } from "../../../shared/api/errors.ts";
import { blankSecrets } from "../../secret.ts";
import { MAX_BODY_BYTES } from "../limits.ts";
import { decoderOf } from "./encodings.ts";

const tooLarge = () => new ApiError(413, `The request body is over Pith's limit of ${MAX_BODY_BYTES / 2 ** 20} MB.`);

function collect(stream: Readable): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    function take(chunk: Buffer) {
      size += chunk.length;
      chunks.push(chunk);
      if (size <= MAX_BODY_BYTES) return;
      stream.off("data", take);
      chunks.length = 0;
      reject(tooLarge());
    }
    stream.on("data", take).on("error", reject);
    stream.on("end", () => resolve(Buffer.concat(chunks.splice(0))));
  });
}

/** The bytes as the client sent them, but for Pith's secret. Past the limit the rest is read and dropped, so that the 413 can be heard. */
export async function readBody(request: IncomingMessage): Promise<Buffer> {
  if (Number(request.headers["content-length"]) > MAX_BODY_BYTES) throw tooLarge();
  const raw = await collect(request);
  if (!request.headers["content-encoding"]) blankSecrets(raw);
  return raw;
}

/** Undefined if the bytes are not what their encoding says; that is the provider's to refuse. */
export async function decodeBody(raw: Buffer, encoding: unknown): Promise<Buffer | undefined> {
  const decoder = decoderOf(encoding);
  try {
    return decoder ? await collect(decoder.end(raw)) : raw;
  } catch (error) {
    decoder?.destroy();
    if (error instanceof ApiError) throw error;
    return undefined;
  }
}

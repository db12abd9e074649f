import type { IncomingMessage } from "node:http";
import type { Readable } from "node:stream";
import { attempt } from "es-toolkit";
import { ApiError } from "../../../shared/api/errors.ts";
import { type JsonObject, parseJson } from "../../dialects/json.ts";
import { JsonLimitError, parseWithinLimits } from "../../dialects/json-limits.ts";
import { textAt } from "../../dialects/splice.ts";
import { MAX_BODY_BYTES } from "../limits.ts";
import { decoderOf } from "./encodings.ts";

export interface JsonBody {
  /** Decompressed. */
  bytes: Buffer;
  value: JsonObject;
}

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

/** The bytes as the client sent them. Past the limit the rest is read and dropped, so that the 413 can be heard. */
export async function readBody(request: IncomingMessage): Promise<Buffer> {
  if (Number(request.headers["content-length"]) > MAX_BODY_BYTES) throw tooLarge();
  return collect(request);
}

/** Undefined for anything that is not a JSON object; that is the provider's to refuse. */
export async function parseBody(raw: Buffer, encoding: unknown): Promise<JsonBody | undefined> {
  const decoder = decoderOf(encoding);
  let bytes = raw;
  try {
    if (decoder) bytes = await collect(decoder.end(raw));
  } catch (error) {
    decoder?.destroy();
    if (error instanceof ApiError) throw error;
    return undefined;
  }
  const value = parsed(bytes);
  const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
  return isObject ? { bytes, value: value as JsonObject } : undefined;
}

/** Past the limits only the model is read, so that a prompt meant for a local model does not go to another. */
function parsed(bytes: Buffer): unknown {
  const [error, value] = attempt(() => parseWithinLimits(bytes.toString()));
  return error instanceof JsonLimitError ? attempt(() => ({ model: parseJson(textAt(bytes, "model")) }))[1] : value;
}

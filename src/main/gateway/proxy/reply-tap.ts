import { finished } from "node:stream/promises";
import { createParser } from "eventsource-parser";
import type { Dialect, Reply } from "../../dialects/dialect.ts";
import { asObject, parseJson } from "../../dialects/json.ts";
import { decoderOf } from "./encodings.ts";

const MAX_TAPPED_CHARS = 16 * 1024 * 1024;

export interface ReplyTap {
  write(chunk: Buffer): void;
  /** What could be read, also of a response that was cut short. */
  finish(): Promise<Reply>;
}

/** Reads usage and the answer from a copy of the response's bytes. It never delays or fails the relay. */
export function tapReply(dialect: Dialect, encoding: unknown): ReplyTap {
  const reply: Reply = { text: "" };
  const read = (json: string) => {
    for (const event of [parseJson(json)].flat()) dialect.readReply(asObject(event), reply);
  };
  const events = createParser({ onEvent: ({ data }) => read(data) });
  const utf8 = new TextDecoder();
  // Not every backend labels its stream, but no event starts as JSON does.
  let isJson: boolean | undefined;
  let whole = "";
  let unbroken = 0;

  function take(bytes: Buffer) {
    const text = utf8.decode(bytes, { stream: true });
    if (isJson === undefined && text.trim()) isJson = /^\s*[[{]/.test(text);
    unbroken = !isJson && text.includes("\n") ? 0 : unbroken + text.length;
    if (unbroken > MAX_TAPPED_CHARS) return;
    if (isJson) whole += text;
    else events.feed(text);
    if (reply.text.length > MAX_TAPPED_CHARS) reply.text = "";
  }

  const decoder = decoderOf(encoding)?.on("data", take);
  const decoded = decoder && finished(decoder).catch(() => {});
  return {
    write: (chunk) => void (decoder ? decoder.write(chunk) : take(chunk)),
    async finish() {
      decoder?.end();
      await decoded;
      if (isJson) read(whole);
      return reply;
    },
  };
}

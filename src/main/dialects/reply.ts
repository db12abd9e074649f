import { sumBy } from "es-toolkit";
import type { Reply } from "./dialect.ts";
import { asObject, asString, type JsonObject } from "./json.ts";

/** A record holds no free text, so only what looks like a code is kept. */
export const codeOf = (value: unknown): string | undefined => /^[\w.-]{1,60}$/.exec(asString(value))?.[0];

/** Ends a reply with an error. The usage that came before it is not billed. */
export function fail(reply: Reply, error: unknown): void {
  const { code, status, type } = asObject(error);
  reply.failure = codeOf(code) ?? codeOf(status) ?? codeOf(type) ?? "error";
  reply.usage = reply.passes = undefined;
}

export function countOutput(reply: Reply, ...texts: unknown[]): void {
  const chars = sumBy(texts, (text) => asString(text).length);
  if (chars) reply.otherChars = (reply.otherChars ?? 0) + chars;
}

/** The tier that a request asks for, or that a reply was served at. */
export function tierIn({ speed, service_tier }: JsonObject): string | undefined {
  const tier = codeOf(speed ?? service_tier);
  return tier === "auto" ? undefined : tier;
}

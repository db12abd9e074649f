import { hash } from "node:crypto";
import { identityOf, readable } from "../prompt/item.ts";
import type { Head } from "../prompt/prompt.ts";

/** What a cached prefix depends on beside the history. It holds no text. This is a stored format. */
export interface Fingerprint {
  model: string;
  tools: string;
  system: string;
  /** The lifetime of each cache marker, in milliseconds. */
  markers: number[];
}

const digestOf = (text: string) => hash("sha256", text, "base64url").slice(0, 12);

/** Requests repeat their head, and share its parsed parts. */
const digests = new WeakMap<object, string>();

function digestOnce(part: unknown, read: () => string): string {
  if (typeof part !== "object" || !part) return digestOf(read());
  const digest = digests.get(part) ?? digestOf(read());
  digests.set(part, digest);
  return digest;
}

export const fingerprintOf = (model: string, { tools, system, markers }: Head): Fingerprint => ({
  model,
  tools: digestOf(
    tools
      .flatMap(({ definition, deferred }) => (deferred ? [] : digestOnce(definition, () => readable(definition))))
      .join(),
  ),
  system: digestOf(system.map((item) => digestOnce(identityOf(item), () => item.text)).join()),
  markers,
});

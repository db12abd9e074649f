import { hash } from "node:crypto";
import { readable } from "../prompt/item.ts";
import type { Head } from "../prompt/prompt.ts";

/** What a cached prefix depends on beside the history. It holds no text. This is a stored format. */
export interface Fingerprint {
  model: string;
  tools: string;
  system: string;
  /** The lifetime of each cache marker, in milliseconds. */
  markers: number[];
}

const digestOf = (texts: string[]) => hash("sha256", texts.join("\0"), "base64url").slice(0, 12);

export const fingerprintOf = (model: string, { tools, system, markers }: Head): Fingerprint => ({
  model,
  tools: digestOf(tools.flatMap(({ definition, deferred }) => (deferred ? [] : readable(definition)))),
  system: digestOf(system.map(({ text }) => text)),
  markers,
});

import type { Segment, SentSegment } from "../compression/segment.ts";
import { derived } from "./seal.ts";
import type { Notes } from "./sent.ts";

const digests = new WeakMap<Segment, string>();
const entries = new WeakMap<Segment, SentSegment>();

/** A system prompt changes within a conversation, so its forms are kept by text, and by which copy of it they are. */
function keysOf(system: readonly Segment[]): string[] {
  const copies = new Map<string, number>();
  return system.map((segment) => {
    const digest = digests.get(segment) ?? derived("system", segment.text).slice(0, 12);
    digests.set(segment, digest);
    const copy = copies.get(digest) ?? 0;
    copies.set(digest, copy + 1);
    return `${digest}${copy}`;
  });
}

/** The system prompt with the forms that were sent before, and the indexes of the segments that are new. */
export function replaySystem(system: readonly Segment[], forms: Notes["system"]) {
  const keys = keysOf(system);
  const sent = system.map((segment, index) => {
    const form = forms[keys[index] ?? ""] ?? undefined;
    const known = entries.get(segment);
    const entry = known && known.form === form ? known : { segment, form };
    entries.set(segment, entry);
    return entry;
  });
  const fresh = keys.flatMap((key, index) => (key in forms ? [] : [index]));
  return { sent, fresh, changed: fresh.length > 0 || keys.length !== Object.keys(forms).length };
}

export function systemForms(system: readonly SentSegment[]): Notes["system"] {
  const keys = keysOf(system.map(({ segment }) => segment));
  return Object.fromEntries(keys.map((key, index) => [key, system[index]?.form ?? null]));
}

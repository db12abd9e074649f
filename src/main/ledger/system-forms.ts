import { type Item, identityOf, type SentItem } from "../prompt/item.ts";
import { derived } from "./seal.ts";
import type { Notes } from "./sent.ts";

const digests = new WeakMap<object, string>();

/** A system prompt changes within a conversation, so its forms are kept by text, and by which copy of it they are. */
function keysOf(system: readonly Item[]): string[] {
  const copies = new Map<string, number>();
  return system.map((item) => {
    const digest = digests.get(identityOf(item)) ?? derived("system", item.text).slice(0, 12);
    digests.set(identityOf(item), digest);
    const copy = copies.get(digest) ?? 0;
    copies.set(digest, copy + 1);
    return `${digest}${copy}`;
  });
}

/** The system prompt with the forms that were sent before, and the indexes of the items that are new. */
export function replaySystem(system: readonly Item[], forms: Notes["system"]) {
  const keys = keysOf(system);
  const sent = system.map((item, index): SentItem => ({ item, form: forms[keys[index] ?? ""] ?? undefined }));
  const fresh = keys.flatMap((key, index) => (key in forms ? [] : [index]));
  return { sent, fresh, changed: fresh.length > 0 || keys.length !== Object.keys(forms).length };
}

export function systemForms(system: readonly SentItem[]): Notes["system"] {
  const keys = keysOf(system.map(({ item }) => item));
  return Object.fromEntries(keys.map((key, index) => [key, system[index]?.form ?? null]));
}

import { compact } from "es-toolkit";
import { LRUCache } from "lru-cache";
import type { Form, SentItem } from "../prompt/item.ts";
import type { Place, Prompt, Thinking } from "../prompt/prompt.ts";
import type { Dialect } from "./dialect.ts";
import type { JsonObject } from "./json.ts";
import { type Edit, escaped } from "./splice.ts";

/** How what is sent differs from what came. */
export interface Revision {
  system?: readonly SentItem[];
  items?: readonly SentItem[];
  instructions?: string;
  omitted?: readonly Thinking[];
  /** Its forms will not be written again soon. */
  once?: boolean;
}

// A form is sent again on every later turn. Those of the latest conversations are not encoded again.
const encodedForms = new LRUCache<Form, Buffer>({
  maxSize: 3 * 2 ** 20,
  sizeCalculation: ({ length }) => length + 400,
});

function encoded(form: Form, once?: boolean): Buffer {
  let bytes = encodedForms.get(form);
  if (!bytes) {
    if (once) return Buffer.from(escaped(form.text));
    // A small Buffer is a slice of a shared pool, all of which it would keep alive.
    bytes = Buffer.from(new TextEncoder().encode(escaped(form.text)).buffer);
    encodedForms.set(form, bytes);
  }
  return bytes;
}

const formEdits = (places: readonly Place[], sent: readonly SentItem[] = [], once?: boolean): Edit[] =>
  compact(places.map((path, index) => sent[index]?.form && { path, inside: encoded(sent[index].form, once) }));

export function editsOf(dialect: Dialect, body: JsonObject, { places }: Prompt, revision: Revision): Edit[] {
  const { system, items, instructions, omitted = [], once } = revision;
  const edits = [...formEdits(places.system, system), ...formEdits(places.items, items, once)];
  for (const path of omitted.flatMap(({ places }) => places)) edits.push({ path, remove: true });
  if (instructions) edits.push(dialect.addInstructions(body, instructions));
  return edits;
}

import type { Form, SentItem } from "../prompt/item.ts";
import type { Place, Prompt } from "../prompt/prompt.ts";
import type { Dialect } from "./dialect.ts";
import type { JsonObject } from "./json.ts";
import { type Edit, escaped } from "./splice.ts";

/** How what is sent differs from what came. */
export interface Revision {
  system?: readonly SentItem[];
  items?: readonly SentItem[];
  instructions?: string;
  /** Thinking that comes before this many items have passed is left out. */
  thinkingFrom?: number;
}

// A form is sent again on every later turn.
const encodedForms = new WeakMap<Form, Buffer>();

function encoded(form: Form): Buffer {
  const bytes = encodedForms.get(form) ?? Buffer.from(escaped(form.text));
  encodedForms.set(form, bytes);
  return bytes;
}

const formEdits = (places: readonly Place[], sent: readonly SentItem[] = []): Edit[] =>
  places.flatMap((path, index) => (sent[index]?.form ? { path, inside: encoded(sent[index].form) } : []));

export function editsOf(dialect: Dialect, body: JsonObject, { places, thinking }: Prompt, revision: Revision): Edit[] {
  const { system, items, instructions, thinkingFrom = 0 } = revision;
  const edits = [...formEdits(places.system, system), ...formEdits(places.items, items)];
  for (const { after, place } of thinking) if (after < thinkingFrom) edits.push({ path: place, remove: true });
  if (instructions) edits.push(dialect.addInstructions(body, instructions));
  return edits;
}

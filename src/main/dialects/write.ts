import type { Form, SentSegment } from "../compression/segment.ts";
import type { Dialect, Prompt } from "./dialect.ts";
import type { JsonObject } from "./json.ts";
import { type Edit, escaped } from "./splice.ts";

/** How what is sent differs from what came. */
export interface Revision {
  /** One entry for each of the prompt's segments. */
  sent: readonly SentSegment[];
  instructions?: string;
  /** Thinking that comes before this many segments have passed is left out. */
  thinkingFrom: number;
}

// A form is sent again on every later turn.
const encodedForms = new WeakMap<Form, Buffer>();

function encoded(form: Form): Buffer {
  const bytes = encodedForms.get(form) ?? Buffer.from(escaped(form.text));
  encodedForms.set(form, bytes);
  return bytes;
}

export function editsOf(dialect: Dialect, body: JsonObject, prompt: Prompt, revision: Revision): Edit[] {
  const edits: Edit[] = [];
  for (const [index, path] of prompt.paths.entries()) {
    const form = revision.sent[index]?.form;
    if (form) edits.push({ path, inside: encoded(form) });
  }
  for (const { after, path } of prompt.thinking) if (after < revision.thinkingFrom) edits.push({ path, remove: true });
  if (revision.instructions) edits.push(dialect.addInstructions(body, revision.instructions));
  return edits;
}

import type { Dialect } from "../dialects/dialect.ts";
import { dialectOfBody } from "../dialects/dialects.ts";
import { asObject, type JsonObject } from "../dialects/json.ts";
import { assertWithinLimits } from "../dialects/json-limits.ts";
import { applyEdits } from "../dialects/splice.ts";
import { editsOf, type Revision } from "../dialects/write.ts";
import type { Prompt } from "../prompt/prompt.ts";

/** A caller's request body, read in its dialect. */
export interface ReadRequest {
  body: JsonObject;
  dialect: Dialect;
  prompt: Prompt;
}

export function readRequest(given: object): ReadRequest {
  assertWithinLimits(given, "The body");
  const body = asObject(given);
  const dialect = dialectOfBody(body);
  const prompt = dialect.read(body);
  if (!prompt) throw new TypeError("The body must be a request with messages, input or contents.");
  return { body, dialect, prompt };
}

/** A copy of the body with the revision in place. */
export function revised<Body>({ body, dialect, prompt }: ReadRequest, revision: Revision): Body {
  const edits = editsOf(dialect, body, prompt, revision);
  return JSON.parse(applyEdits(Buffer.from(JSON.stringify(body)), edits).toString());
}

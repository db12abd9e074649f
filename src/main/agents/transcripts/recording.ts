import { dialectNamed } from "../../dialects/dialects.ts";
import { asObject, asString, parseJson } from "../../dialects/json.ts";
import type { Conversation, Transcripts } from "./conversation.ts";
import { wholeText } from "./file-text.ts";

/** A recording is `{agent, api, request}`, where the request holds a whole conversation. It has no clock and no usage. */
async function* read(file: string): AsyncGenerator<Conversation> {
  const value = parseJson(await wholeText(file));
  if (value === undefined) throw new Error("it is not valid JSON in UTF-8");
  const { agent, api, request } = asObject(value);
  const dialect = dialectNamed(api);
  if (!dialect || !request) throw new Error('it is not a recording, which has a known "api" and a "request"');
  // Anthropic's clients all ask for caching, and a recording leaves their moving marker out.
  const body = { ...(api === "anthropic" && { cache_control: { type: "ephemeral" } }), ...asObject(request) };
  const call = { model: asString(asObject(request).model) };
  yield { agent: asString(agent) || "other", dialect, body, callOf: () => call };
}

export const recordings: Transcripts = { folders: () => [], whole: { file: /\.json(\.gz|\.zst)?$/i, read } };

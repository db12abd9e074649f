import { anthropic } from "../../dialects/anthropic.ts";
import { gemini } from "../../dialects/gemini.ts";
import { asObject, asString } from "../../dialects/json.ts";
import { openAiChat } from "../../dialects/openai-chat.ts";
import { openAiResponses } from "../../dialects/openai-responses.ts";
import type { Conversation } from "./conversation.ts";

const DIALECTS = [anthropic, openAiChat, openAiResponses, gemini];

/** A recording is `{agent, api, request}`, where the request holds a whole conversation. It has no clock and no usage. */
export function readRecording(value: unknown): Conversation | undefined {
  const { agent, api, request } = asObject(value);
  const dialect = DIALECTS.find(({ id }) => id === api);
  if (!dialect || !request) return undefined;
  // Anthropic's clients all ask for caching, and a recording leaves their moving marker out.
  const body = { ...(dialect === anthropic && { cache_control: { type: "ephemeral" } }), ...asObject(request) };
  const call = { model: asString(asObject(request).model) };
  return { agent: asString(agent) || "other", dialect, body, callOf: () => call };
}

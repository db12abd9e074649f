import { dialectNamed } from "../../dialects/dialects.ts";
import { asArray, asObject, asString, type JsonObject } from "../../dialects/json.ts";
import type { CallFacts, Conversation, Transcripts } from "./conversation.ts";

const amountOf = (value: unknown) => (typeof value === "number" && value >= 0 ? value : undefined);

/** A recording is `{agent, api, request}`, where the request holds a whole conversation. It has no usage. */
function document({ agent, api, request, head, subscription, calls }: JsonObject): Conversation[] | undefined {
  const dialect = dialectNamed(api);
  if (!dialect || !request) return undefined;
  // Anthropic's clients all ask for caching, and a recording leaves their moving marker out.
  const marker = { type: "ephemeral", ttl: subscription ? "1h" : "5m" };
  const body = { ...(api === "anthropic" && { cache_control: marker }), ...asObject(request) };
  const model = asString(asObject(request).model);
  function callOf(turn: number): CallFacts {
    if (!calls) return { model };
    const { at, output, thought } = asObject(asArray(calls)[turn - 1]);
    const seconds = amountOf(at);
    return { model, at: seconds && seconds * 1000, output: amountOf(output), thought: amountOf(thought) ?? 0 };
  }
  return [{ agent: asString(agent) || "other", dialect, body, headTokens: amountOf(head), callOf }];
}

export const recordings: Transcripts = { folders: () => [], document };

import { anthropic } from "./anthropic.ts";
import type { Dialect, Family } from "./dialect.ts";
import { gemini } from "./gemini.ts";
import { asArray, asObject, type JsonObject } from "./json.ts";
import { openAiChat } from "./openai-chat.ts";
import { openAiResponses } from "./openai-responses.ts";

const ROUTES: [RegExp, Dialect][] = [
  [/^\/v1\/messages\/?$/, anthropic],
  [/^(\/v1)?\/chat\/completions\/?$/, openAiChat],
  [/^(\/v1)?\/responses(\/compact)?\/?$/, openAiResponses],
  [/^\/v1\w*(\/models\/.+)?:(generateContent|streamGenerateContent)$/, gemini],
];

export const dialectNamed = (name: unknown): Dialect | undefined => ROUTES.find(([, { id }]) => id === name)?.[1];

/** The dialect of a route that calls a model. */
export const dialectOfRoute = (pathname: string): Dialect | undefined =>
  ROUTES.find(([route]) => route.test(pathname))?.[1];

const COUNTING_ROUTES: [RegExp, Dialect][] = [
  [/^\/v1\/messages\/count_tokens\/?$/, anthropic],
  [/^(\/v1)?\/responses\/input_tokens\/?$/, openAiResponses],
];

/** The dialect of a route that counts the tokens of a request. */
export const dialectOfCount = (pathname: string): Dialect | undefined =>
  COUNTING_ROUTES.find(([route]) => route.test(pathname))?.[1];

/** The dialect that reads the usage of a billed route with no conversation in it. */
export const dialectOfUsage = (pathname: string): Dialect | undefined =>
  /^(\/v1)?\/(embeddings|completions)\/?$/.test(pathname) ? openAiChat : undefined;

const ANTHROPIC_BLOCKS = new Set<unknown>(["tool_use", "tool_result", "thinking", "redacted_thinking"]);

/** The dialect of a body that came with no route. Plain text messages read the same in both that use `messages`. */
export function dialectOfBody(body: JsonObject): Dialect {
  if (body.contents || asObject(body.request).contents) return gemini;
  if (body.input && !body.messages) return openAiResponses;
  const hasBlocks = (message: unknown) =>
    asArray(asObject(message).content).some((block) => ANTHROPIC_BLOCKS.has(asObject(block).type));
  return body.system || asArray(body.messages).some(hasBlocks) ? anthropic : openAiChat;
}

const ANTHROPIC_ERRORS: Record<number, string> = {
  400: "invalid_request_error",
  402: "billing_error",
  403: "permission_error",
  413: "request_too_large",
};
const GEMINI_ERRORS: Record<number, string> = {
  400: "INVALID_ARGUMENT",
  403: "PERMISSION_DENIED",
  413: "INVALID_ARGUMENT",
};

/** An error of the gateway's own, in the shape that the client's SDK reads. */
export function errorBody(family: Family, status: number, message: string): JsonObject {
  if (family === "anthropic")
    return { type: "error", error: { type: ANTHROPIC_ERRORS[status] ?? "api_error", message } };
  if (family === "gemini") return { error: { code: status, message, status: GEMINI_ERRORS[status] ?? "UNAVAILABLE" } };
  return { error: { message, type: status < 500 ? "invalid_request_error" : "server_error", param: null, code: null } };
}

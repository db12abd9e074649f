import { join } from "node:path";
import type { Reply } from "../../dialects/dialect.ts";
import { gemini } from "../../dialects/gemini.ts";
import { asArray, asObject, asString, type JsonObject } from "../../dialects/json.ts";
import {
  type CallFacts,
  type Conversation,
  callsByTurn,
  type LineReader,
  type Transcripts,
  timeOf,
} from "../transcripts/conversation.ts";
import { configPath } from "./folders.ts";

const isMessage = ({ id, type }: JsonObject) => typeof id === "string" && typeof type === "string";
const isSpoken = ({ type }: JsonObject) => type === "user" || type === "gemini";
const responseIdOf = ({ functionResponse }: JsonObject) => asObject(functionResponse).id;

const partsOf = (content: unknown): JsonObject[] =>
  [content]
    .flat()
    .filter(Boolean)
    .map((part) => asObject(typeof part === "string" ? { text: part } : part));

function callOf({ model, tokens, timestamp }: JsonObject): CallFacts | undefined {
  if (!model) return undefined;
  const { input, cached, output, thoughts, tool } = asObject(tokens);
  const usageMetadata = {
    promptTokenCount: input,
    cachedContentTokenCount: cached,
    candidatesTokenCount: output,
    thoughtsTokenCount: thoughts,
    toolUsePromptTokenCount: tool,
  };
  const reply: Reply = { text: "" };
  gemini.readReply({ usageMetadata }, reply);
  return { model: asString(model), at: timeOf(timestamp), usage: reply.usage, passes: reply.passes };
}

/** An answer holds its calls' results. Newer versions also write them as the user's message, as they were sent. */
function conversationOf(messages: JsonObject[], carried: Set<unknown>): Conversation {
  const sent = new Set(messages.flatMap(({ content }) => partsOf(content).map(responseIdOf).filter(Boolean)));
  const contents = messages
    .flatMap((message) => {
      const own = partsOf(message.content);
      if (message.type === "user") return { byModel: false, parts: own };
      const calls = asArray(message.toolCalls).map(asObject);
      const invoked = own.some(({ functionCall }) => functionCall)
        ? []
        : calls.map(({ id, name, args }) => ({ functionCall: { id, name, args } }));
      const results = calls
        .filter(({ id }) => !sent.has(id))
        .flatMap(({ id, result }) => partsOf(result).filter((part) => (responseIdOf(part) ?? id) === id));
      return [
        { byModel: true, parts: [...own, ...invoked], call: carried.has(message.id) ? undefined : callOf(message) },
        { byModel: false, parts: results },
      ];
    })
    .filter(({ parts }) => parts.length);
  const body = { contents: contents.map(({ byModel, parts }) => ({ role: byModel ? "model" : "user", parts })) };
  return { agent: "gemini-cli", dialect: gemini, body, callOf: callsByTurn(contents) };
}

/**
 * A message is written again whenever it grows, and other lines rewind or rearrange the history. Those that mask an
 * old result are passed over: earlier calls saw it whole, and the usage shows when it went.
 */
function lineReader(): LineReader {
  let messages = new Map<unknown, JsonObject>();
  /** Answers that a compaction moved behind its summary. Their calls were made on another history. */
  const carried = new Set<unknown>();
  const conversation = () => conversationOf([...messages.values()].filter(isSpoken), carried);

  function rearrange(next: JsonObject[]): Conversation | undefined {
    const [before, after] = [[...messages.values()].filter(isSpoken), next.filter(isSpoken)];
    const same = before.findIndex(({ id }, at) => id !== after[at]?.id);
    const ended = same < 0 ? undefined : conversation();
    if (ended) for (const { id } of after.slice(same)) if (messages.has(id)) carried.add(id);
    messages = new Map(next.map((message) => [message.id, messages.get(message.id) ?? message]));
    return ended;
  }

  function patched({ removeIds, orderIds }: JsonObject): JsonObject[] {
    const moved = new Set([...asArray(removeIds), ...asArray(orderIds)]);
    const ordered = asArray(orderIds)
      .map((id) => messages.get(id))
      .filter((message) => message !== undefined);
    return [...[...messages.values()].filter(({ id }) => !moved.has(id)), ...ordered];
  }

  return {
    knows: (line) =>
      isMessage(line) || Boolean(line.$set ?? line.$patch ?? line.$rewindTo ?? (line.sessionId && line.projectHash)),
    add(line) {
      if (line.$rewindTo) {
        const all = [...messages.values()];
        return rearrange(
          all.slice(
            0,
            Math.max(
              all.findIndex(({ id }) => id === line.$rewindTo),
              0,
            ),
          ),
        );
      }
      if (line.$patch) return rearrange(patched(asObject(line.$patch)));
      if (isMessage(line)) return void messages.set(line.id, line);
      const { messages: all } = asObject(line.$set ?? line);
      return Array.isArray(all) ? rearrange(all.map(asObject).filter(isMessage)) : undefined;
    },
    finish: () => [conversation()],
  };
}

export const geminiCliTranscripts: Transcripts = {
  folders: (env) => [join(configPath(env), "tmp")],
  // Each project's folder also holds logs, checkpoints and the output of tools.
  sideFile: /[\\/]\.gemini[\\/]tmp[\\/](?![^\\/]+[\\/]chats[\\/])/,
  lineReader,
  // Older versions keep a session as one object.
  document: ({ sessionId, messages }) =>
    sessionId && Array.isArray(messages)
      ? [conversationOf(messages.map(asObject).filter(isSpoken), new Set())]
      : undefined,
};

import { join } from "node:path";
import { asArray, asNumber, asObject, asString, type JsonObject } from "../../dialects/json.ts";
import { openAiUsage } from "../../dialects/openai-common.ts";
import { openAiResponses } from "../../dialects/openai-responses.ts";
import {
  type CallFacts,
  type Conversation,
  type LineReader,
  type Transcripts,
  timeOf,
} from "../transcripts/conversation.ts";
import { codex } from "./connector.ts";

interface Entry {
  item: JsonObject;
  /** Set on the item that opens an answer. An answer that a compaction carried over has no call. */
  opens?: { call?: CallFacts };
}

const byModel = ({ type, role }: JsonObject) =>
  role === "assistant" || type === "reasoning" || asString(type).endsWith("_call");
const byClient = ({ type, role }: JsonObject) =>
  type !== "additional_tools" && (Boolean(role) || asString(type).endsWith("_call_output"));

/** Reads a rollout: the items of the Responses API as they were sent, between events of the client's own. */
function lineReader(): LineReader {
  let entries: Entry[] = [];
  let instructions = "";
  let model = "";
  let modelSpeaks = false;

  function push(item: JsonObject, call?: CallFacts): void {
    entries.push({ item, opens: byModel(item) && !modelSpeaks ? { call } : undefined });
    modelSpeaks = byModel(item) || (modelSpeaks && !byClient(item));
  }

  function conversation(): Conversation {
    const answers = entries.flatMap(({ opens }) => opens ?? []);
    const input = entries.map(({ item }) => item);
    // In code mode the instructions are among the items as well.
    const body = input[0]?.type === "additional_tools" ? { input } : { instructions, input };
    return { agent: "codex", dialect: openAiResponses, body, callOf: (turn) => answers[turn - 1]?.call };
  }

  function restartFrom(history: JsonObject[]): Conversation {
    const ended = conversation();
    entries = [];
    modelSpeaks = false;
    for (const item of history) push(item);
    return ended;
  }

  function rollBack(prompts: number): Conversation {
    const ended = conversation();
    const starts = entries.flatMap(({ item }, at) => (item.role === "user" ? [at] : []));
    entries = entries.slice(0, starts.at(-prompts) ?? 0);
    modelSpeaks = false;
    return ended;
  }

  function noteUsage(usage: JsonObject): void {
    const call = entries.findLast(({ opens }) => opens)?.opens?.call;
    const details = { cached_tokens: usage.cached_input_tokens, cache_write_tokens: usage.cache_write_input_tokens };
    if (call) call.usage ??= openAiUsage(usage.input_tokens, details, usage.output_tokens);
  }

  return {
    knows: ({ type, payload }) => typeof type === "string" && typeof payload === "object",
    add(line) {
      const payload = asObject(line.payload);
      switch (line.type === "event_msg" ? payload.type : line.type) {
        case "session_meta":
          instructions ||= asString(asObject(payload.base_instructions).text);
          break;
        case "turn_context":
          model = asString(payload.model) || model;
          break;
        case "response_item":
          push(payload, { model, at: timeOf(line.timestamp) });
          break;
        case "token_count":
          noteUsage(asObject(asObject(payload.info).last_token_usage));
          break;
        case "thread_rolled_back":
          return rollBack(asNumber(payload.num_turns) || 1);
        case "compacted":
          return restartFrom(
            asArray(payload.replacement_history ?? [{ role: "user", content: payload.message }]).map(asObject),
          );
      }
      return undefined;
    },
    finish: () => [conversation()],
  };
}

export const codexTranscripts: Transcripts = {
  folders: (env) => ["sessions", "archived_sessions"].map((name) => join(codex.configPath(env), name)),
  lineReader,
};

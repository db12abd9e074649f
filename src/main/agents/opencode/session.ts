// OpenCode stores a session in a form of its own, whatever API its model speaks.
import { anthropic } from "../../dialects/anthropic.ts";
import { asNumber, asObject, asString, type JsonObject } from "../../dialects/json.ts";
import { openAiChat } from "../../dialects/openai-chat.ts";
import { type CallFacts, type Conversation, callsByTurn } from "../transcripts/conversation.ts";

export type Message = { info: JsonObject; parts: JsonObject[] };

/** A user's message, or one answer with the results of its calls. */
interface Step {
  messageId: unknown;
  byModel: boolean;
  text: string;
  thinking: { thinking: string; signature: unknown }[];
  tools: { id: string; name: string; input: unknown; output: string; failed: boolean }[];
  call?: CallFacts;
}

/** What OpenCode sends for these parts. */
const STAND_INS: Record<string, string> = {
  compaction: "What did we do so far?",
  subtask: "The following tool was executed by the user",
};
const INTERRUPTED = "[Tool execution was interrupted]";

const ofType = (parts: JsonObject[], wanted: string) => parts.filter(({ type }) => type === wanted);

/** Its input leaves out what was cached, and its output the reasoning. */
function callOf({ modelID, time }: JsonObject, tokens: JsonObject): CallFacts {
  const { read, write } = asObject(tokens.cache);
  const counts = [tokens.input, read, write, tokens.output, tokens.reasoning].map((count) => asNumber(count) ?? 0);
  const [input = 0, cacheReadTokens = 0, cacheWriteTokens = 0, output = 0, reasoning = 0] = counts;
  const promptTokens = input + cacheReadTokens + cacheWriteTokens;
  const usage = {
    promptTokens,
    cacheReadTokens,
    cacheWriteTokens,
    cacheWriteHourTokens: 0,
    completionTokens: output + reasoning,
  };
  return { model: asString(modelID), at: asNumber(asObject(time).created), usage: promptTokens ? usage : undefined };
}

/** A result that OpenCode has cleared since stays whole: earlier calls saw it, and the usage shows when it went. */
function toolOf({ callID, tool, state }: JsonObject): Step["tools"][number] {
  const { status, input, output, error } = asObject(state);
  const failed = status !== "completed";
  return {
    id: asString(callID),
    name: asString(tool),
    input,
    output: asString(failed ? (error ?? INTERRUPTED) : output),
    failed,
  };
}

function stepsOf({ info, parts: all }: Message): Step[] {
  const byModel = info.role === "assistant";
  // Older versions put all of a task's answers in one message.
  const starts = all.flatMap(({ type }, at) => (at === 0 || type === "step-start" ? at : []));
  const steps = starts.map((start, at): Step => {
    const parts = all.slice(start, starts[at + 1]);
    const texts = parts.map(({ type, text, ignored }) =>
      type === "text" && !ignored ? text : STAND_INS[String(type)],
    );
    const [finish] = ofType(parts, "step-finish");
    return {
      messageId: info.id,
      byModel,
      text: texts.filter(Boolean).join("\n"),
      thinking: ofType(parts, "reasoning").map(({ text, metadata }) => ({
        thinking: asString(text),
        signature: asObject(asObject(metadata).anthropic).signature,
      })),
      tools: ofType(parts, "tool").map(toolOf),
      // With no step, no model was called: the user ran a command.
      call: byModel && parts[0]?.type === "step-start" ? callOf(info, asObject(finish?.tokens)) : undefined,
    };
  });
  return steps.filter(({ text, tools }) => text || tools.length);
}

const inAnthropic = ({ byModel, text, thinking, tools }: Step) => [
  {
    role: byModel ? "assistant" : "user",
    content: [
      ...thinking.map((block) => ({ type: "thinking", ...block })),
      { type: "text", text },
      ...tools.map(({ id, name, input }) => ({ type: "tool_use", id, name, input })),
    ],
  },
  ...tools.map(({ id, output, failed }) => ({
    role: "user",
    content: [{ type: "tool_result", tool_use_id: id, content: output, is_error: failed }],
  })),
];

const inChat = ({ byModel, text, tools }: Step) => [
  {
    role: byModel ? "assistant" : "user",
    content: text,
    tool_calls: tools.map(({ id, name, input }) => ({ id, function: { name, arguments: JSON.stringify(input) } })),
  },
  ...tools.map(({ id, output }) => ({ role: "tool", tool_call_id: id, content: output })),
];

/** OpenCode asks Claude to cache. Other providers do so unasked. */
function conversationOf(steps: Step[]): Conversation {
  const callOf = callsByTurn(steps.flatMap((step) => (step.tools.length ? [step, { byModel: false }] : step)));
  return /claude/i.test(steps.findLast(({ call }) => call)?.call?.model ?? "")
    ? {
        agent: "opencode",
        dialect: anthropic,
        body: { cache_control: { type: "ephemeral" }, messages: steps.flatMap(inAnthropic) },
        callOf,
      }
    : { agent: "opencode", dialect: openAiChat, body: { messages: steps.flatMap(inChat) }, callOf };
}

/** A summary that succeeded begins a new history, with the last messages of the old one behind it. */
export function conversationsOf(messages: Message[]): Conversation[] {
  const histories: Step[][] = [];
  const tailStarts = new Map<unknown, unknown>();
  let steps: Step[] = [];
  for (const message of messages) {
    const { id, role, summary, finish, error, parentID } = message.info;
    tailStarts.set(id, ofType(message.parts, "compaction")[0]?.tail_start_id);
    const isSummary = role === "assistant" && summary;
    const asked = isSummary && finish && !error ? steps.findIndex(({ messageId }) => messageId === parentID) : -1;
    if (asked < 0) {
      if (!isSummary) steps.push(...stepsOf(message));
      continue;
    }
    const old = steps.slice(0, asked);
    const kept = old.findIndex(({ messageId }) => messageId === tailStarts.get(parentID));
    histories.push(old);
    steps = [...steps.slice(asked), ...stepsOf(message), ...(kept < 0 ? [] : old.slice(kept))];
    steps = steps.map((step) => ({ ...step, call: undefined }));
  }
  return [...histories, steps].map(conversationOf);
}

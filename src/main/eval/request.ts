import { anthropic } from "../dialects/anthropic.ts";
import type { Dialect } from "../dialects/dialect.ts";
import type { JsonObject } from "../dialects/json.ts";
import { openAiChat } from "../dialects/openai-chat.ts";
import type { Case, Exchange } from "./cases/case.ts";

export interface Question {
  system: string;
  exchanges: readonly Exchange[];
}

/** How a question is put to one kind of provider. */
export interface Wire {
  dialect: Dialect;
  path: string;
  body(question: Question): JsonObject;
}

const ANSWER_BRIEFLY =
  "Answer the last question from this conversation alone, with the bare value and nothing else. If the conversation does not show it, answer UNKNOWN.";

const TOOLS = [
  { name: "Bash", description: "Runs a shell command.", parameter: "command" },
  { name: "Read", description: "Reads a file.", parameter: "file_path" },
].map(({ parameter, ...tool }) => ({
  tool,
  schema: { type: "object", properties: { [parameter]: { type: "string" } }, required: [parameter] },
}));

const usesTools = (exchanges: readonly Exchange[]) => exchanges.some(({ role }) => role === "tool");

export const ANTHROPIC_WIRE: Wire = {
  dialect: anthropic,
  path: "/v1/messages",
  body: ({ system, exchanges }) => ({
    system,
    ...(usesTools(exchanges) && {
      tools: TOOLS.map(({ tool, schema }) => ({ ...tool, input_schema: schema })),
      tool_choice: { type: "none" },
    }),
    messages: exchanges.flatMap((exchange, at): JsonObject[] => {
      if (exchange.role !== "tool") return [{ role: exchange.role, content: exchange.text }];
      const { name, input, text } = exchange;
      return [
        { role: "assistant", content: [{ type: "tool_use", id: `call_${at}`, name, input }] },
        { role: "user", content: [{ type: "tool_result", tool_use_id: `call_${at}`, content: text }] },
      ];
    }),
  }),
};

export const CHAT_WIRE: Wire = {
  dialect: openAiChat,
  path: "/chat/completions",
  body: ({ system, exchanges }) => ({
    ...(usesTools(exchanges) && {
      tools: TOOLS.map(({ tool, schema }) => ({ type: "function", function: { ...tool, parameters: schema } })),
      tool_choice: "none",
    }),
    messages: [
      { role: "system", content: system },
      ...exchanges.flatMap((exchange, at): JsonObject[] => {
        if (exchange.role !== "tool") return [{ role: exchange.role, content: exchange.text }];
        const call = { name: exchange.name, arguments: JSON.stringify(exchange.input) };
        return [
          { role: "assistant", content: null, tool_calls: [{ id: `call_${at}`, type: "function", function: call }] },
          { role: "tool", tool_call_id: `call_${at}`, content: exchange.text },
        ];
      }),
    ],
  }),
};

/** Providers want a conversation to open with the user, and the question to follow an answer. */
export function questionOf({ context, question }: Case): Question {
  const opening: Exchange[] = context[0]?.role === "user" ? [] : [{ role: "user", text: "Take a look at the shop." }];
  return {
    system: ANSWER_BRIEFLY,
    exchanges: [...opening, ...context, { role: "assistant", text: "Noted." }, { role: "user", text: question }],
  };
}

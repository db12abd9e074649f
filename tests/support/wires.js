// One conversation, written in each wire format. A step is `{ user }`, `{ answer }`, or a call with its result:
// `{ id, command, output }` for the shell and `{ id, file, output }` for a read. `signature` signs the step's thinking.
import { DIALECTS } from "../e2e/clients/support/dialects.js";

const readers = Object.fromEntries(
  DIALECTS.map(({ name, results, history, stream }) => [name, { results, history, stream }]),
);
const contentOf = (text, asBlocks, type = "text") => (asBlocks ? [{ type, text }] : text);
const openAiTools = [{ type: "function", name: "bash", parameters: { type: "object" } }];
const openAiCall = ({ command, file }) =>
  file
    ? { name: "read", arguments: JSON.stringify({ filePath: file }) }
    : { name: "bash", arguments: JSON.stringify({ command }) };
const reasoning = ({ signature }) =>
  signature ? [{ type: "reasoning", summary: [], encrypted_content: signature }] : [];

export const anthropic = {
  ...readers.anthropic,
  name: "Anthropic",
  dialect: "anthropic",
  path: "/v1/messages?beta=true",
  headers: { "x-api-key": "client-key", "anthropic-version": "2023-06-01" },
  body: (steps, { system, asBlocks, ...fields } = {}) => ({
    model: "claude-opus-5-6",
    max_tokens: 1000,
    ...(system && { system: contentOf(system, asBlocks) }),
    tools: [{ name: "Bash", input_schema: { type: "object" } }],
    messages: steps.flatMap(({ user, answer, id, command, file, output, signature }) => {
      if (user) return { role: "user", content: contentOf(user, asBlocks) };
      const thinking = signature ? [{ type: "thinking", thinking: "", signature }] : [];
      if (answer) return { role: "assistant", content: [...thinking, { type: "text", text: answer }] };
      const call = file ? { name: "Read", input: { file_path: file } } : { name: "Bash", input: { command } };
      return [
        { role: "assistant", content: [...thinking, { type: "tool_use", id, ...call }] },
        { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: contentOf(output, asBlocks) }] },
      ];
    }),
    ...fields,
  }),
};

export const chat = {
  ...readers["openai-chat"],
  name: "Chat Completions",
  dialect: "openai-chat",
  path: "/v1/chat/completions",
  headers: { authorization: "Bearer client-key" },
  body: (steps, { system, asBlocks, ...fields } = {}) => ({
    model: "gpt-5.5",
    tools: openAiTools.map(({ type, ...definition }) => ({ type, function: definition })),
    messages: [
      ...(system ? [{ role: "system", content: contentOf(system, asBlocks) }] : []),
      ...steps.flatMap((step) => {
        const { user, answer, id, output } = step;
        if (!id) return { role: user ? "user" : "assistant", content: contentOf(user ?? answer, asBlocks) };
        return [
          { role: "assistant", content: null, tool_calls: [{ id, type: "function", function: openAiCall(step) }] },
          { role: "tool", tool_call_id: id, content: contentOf(output, asBlocks) },
        ];
      }),
    ],
    ...fields,
  }),
};

const responsesMessage = (step, asBlocks) =>
  step.user
    ? [{ role: "user", content: contentOf(step.user, asBlocks, "input_text") }]
    : [...reasoning(step), { role: "assistant", content: contentOf(step.answer, asBlocks, "output_text") }];

export const responses = {
  ...readers["openai-responses"],
  name: "Responses",
  dialect: "openai-responses",
  path: "/v1/responses",
  headers: chat.headers,
  body: (steps, { system, asBlocks, ...fields } = {}) => ({
    model: "gpt-5.5",
    ...(system && { instructions: system }),
    tools: openAiTools,
    input: steps.flatMap((step) => {
      if (!step.id) return responsesMessage(step, asBlocks);
      return [
        ...reasoning(step),
        { type: "function_call", call_id: step.id, ...openAiCall(step) },
        { type: "function_call_output", call_id: step.id, output: contentOf(step.output, asBlocks, "input_text") },
      ];
    }),
    ...fields,
  }),
};

const SCRIPT_HEADER = "Script completed\nWall time 0.1 seconds\nOutput:\n";

export const codeMode = {
  ...responses,
  name: "Codex's code mode",
  results: ({ input }) => input.flatMap(({ output }) => output?.[1].text ?? []),
  body: (steps, { system, asBlocks: _, ...fields } = {}) => ({
    model: "gpt-6.3-astra",
    input: [
      { type: "additional_tools", role: "developer", tools: [{ type: "custom", name: "exec" }] },
      ...(system ? [{ role: "developer", content: [{ type: "input_text", text: system }] }] : []),
      ...steps.flatMap((step) => {
        if (!step.id) return responsesMessage(step, true);
        const cmd = JSON.stringify(step.command ?? `cat ${step.file}`);
        const input = `const r = await tools.exec_command({cmd: ${cmd}});\ntext(r.output);`;
        const output = [SCRIPT_HEADER, step.output].map((text) => ({ type: "input_text", text }));
        return [
          ...reasoning(step),
          { type: "custom_tool_call", call_id: step.id, name: "exec", input },
          { type: "custom_tool_call_output", call_id: step.id, output },
        ];
      }),
    ],
    ...fields,
  }),
};

export const gemini = {
  ...readers.gemini,
  name: "Gemini",
  dialect: "gemini",
  path: "/v1beta/models/gemini-2.5-pro:generateContent",
  streamPath: "/v1beta/models/gemini-2.5-pro:streamGenerateContent?alt=sse",
  headers: { "x-goog-api-key": "client-key" },
  body: (steps, { system, asBlocks: _, ...fields } = {}) => ({
    ...(system && { systemInstruction: { parts: [{ text: system }] } }),
    tools: [{ functionDeclarations: [{ name: "run_shell_command" }] }],
    contents: steps.flatMap(({ user, answer, id, command, file, output, signature }) => {
      if (user) return { role: "user", parts: [{ text: user }] };
      const signed = signature && { thoughtSignature: signature };
      if (answer) return { role: "model", parts: [{ text: answer, ...signed }] };
      const [name, args] = file ? ["read_file", { file_path: file }] : ["run_shell_command", { command }];
      return [
        { role: "model", parts: [{ functionCall: { id, name, args }, ...signed }] },
        { role: "user", parts: [{ functionResponse: { id, name, response: { output } } }] },
      ];
    }),
    ...fields,
  }),
};

export const WIRES = [anthropic, chat, responses, codeMode, gemini];

/** Sends the conversation through the gateway. `results` are the tool results that the provider got. */
export async function talk(pith, wire, steps, { headers, ...options } = {}) {
  const reply = await pith.send(wire.path, wire.body(steps, options), { ...wire.headers, ...headers });
  return { ...reply, results: wire.results(reply.sent), history: wire.history(reply.sent) };
}

export const ASK = { user: "Make the cart's tests pass." };

/** A failing test run, in colour. Lite shortens it, and RTK shortens it more. */
export function testRun(label, fields) {
  const passing = Array.from(
    { length: 61 },
    (_, at) => `tests/test_${label}.py::test_case_${at} \x1b[32mPASSED\x1b[0m [ ${at}%]`,
  );
  const output = [
    "============================= test session starts ==============================",
    ...passing,
    `tests/test_${label}.py::test_total \x1b[31mFAILED\x1b[0m [100%]`,
    `FAILED tests/test_${label}.py::test_total - AssertionError: assert 41 == 42`,
    "========================= 1 failed, 61 passed in 0.52s =========================",
  ].join("\n");
  return { id: `call_${label}`, command: `pytest -v tests/test_${label}.py`, output, ...fields };
}

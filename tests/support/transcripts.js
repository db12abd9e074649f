const START = Date.parse("2026-03-02T09:00:00Z");

export const jsonLines = (lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join("");

/** A command's output that any mode shortens; `name` is in no other. */
export const noisyOutput = (name) =>
  `${"\x1b[33mwaiting for the database to accept connections\x1b[0m\n".repeat(150)}Error: no route to ${name}`;

/** Steps of `[tool, input, result]`. */
export const noisySteps = (count, name = "db") =>
  Array.from({ length: count }, (_, at) => ["Bash", { command: `sh check${at}.sh` }, noisyOutput(`${name}_${at}`)]);

/** A Claude Code transcript: a prompt, a call and a result for each step, and last words. */
export function claudeLines(steps, { session = "s", model = "claude-sonnet-4-5", gapMs = 10_000, usage } = {}) {
  const messages = [{ role: "user", content: `Fix the cart in ${session}.` }];
  const answer = (content) => ({ role: "assistant", id: `msg_${session}${messages.length}`, model, content, usage });
  for (const [at, [name, input, content]] of steps.entries()) {
    const id = `toolu_${session}${at}`;
    messages.push(answer([{ type: "tool_use", id, name, input }]));
    messages.push({ role: "user", content: [{ type: "tool_result", tool_use_id: id, content }] });
  }
  messages.push(answer([{ type: "text", text: "Done." }]));
  return messages.map((message, at) => ({
    type: message.role,
    uuid: `${session}${at}`,
    parentUuid: at ? `${session}${at - 1}` : null,
    sessionId: session,
    timestamp: new Date(START + (at * gapMs) / 2).toISOString(),
    message,
  }));
}

export const codexItem = (payload) => ({ timestamp: new Date(START).toISOString(), type: "response_item", payload });
export const codexMessage = (role, text) =>
  codexItem({ type: "message", role, content: [{ type: role === "user" ? "input_text" : "output_text", text }] });

/** A Codex rollout in which each step runs a command. */
export const codexLines = (steps, { model = "gpt-5.4" } = {}) => [
  { type: "session_meta", payload: { id: "thread", base_instructions: { text: "You are Codex." } } },
  { type: "turn_context", payload: { model } },
  codexMessage("user", "Fix the cart."),
  ...steps.flatMap(([, { command }, output], at) => {
    const call_id = `call_${at}`;
    return [
      codexItem({ type: "reasoning", summary: [], encrypted_content: "e30=" }),
      codexItem({ type: "function_call", call_id, name: "exec_command", arguments: JSON.stringify({ cmd: command }) }),
      codexItem({ type: "function_call_output", call_id, output }),
    ];
  }),
  codexMessage("assistant", "Done."),
];

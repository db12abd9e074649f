const range = (length) => Array.from({ length }, (_, at) => at);

/** A source file of its own words, as Claude Code's Read shows it. */
export function sourceRead(name, { lines = 200, from = 1 } = {}) {
  const lineOf = (at) =>
    at % 20
      ? `  total += weigh("${name}", ${at}) * scale; // row ${at} of the ${name} table`
      : `export function ${name}Part${at}(scale) {`;
  return range(lines)
    .map((at) => `${String(from + at).padStart(6)}\t${lineOf(from + at - 1)}`)
    .join("\n");
}

/** An agent's conversation that grows call by call, in Anthropic's dialect with cache markers or in OpenAI's. */
export class Session {
  turns = [];

  constructor({ task = "Fix the totals.", model = "claude-sonnet-4-5", tools = [], thinks = false } = {}) {
    Object.assign(this, { task, model, tools, thinks });
    this.isAnthropic = model.startsWith("claude");
    this.path = this.isAnthropic ? "/v1/messages" : "/v1/chat/completions";
  }

  call(name, input, result, says) {
    this.turns.push({ id: `call_${this.turns.length}`, name, input, result, says });
    return this;
  }

  read(name, options) {
    return this.call("Read", { file_path: `/repo/${name}.js` }, sourceRead(name, options));
  }

  /** Turns that add next to nothing. */
  idle(count) {
    for (const _ of range(count)) this.call("Bash", { command: `date -d @${this.turns.length}` }, "Thu Jan 1");
    return this;
  }

  get body() {
    const tools = ["Bash", ...this.tools].map((name) =>
      this.isAnthropic ? { name, input_schema: {} } : { type: "function", function: { name } },
    );
    const opening = { role: "user", content: this.task };
    if (!this.isAnthropic) return { model: this.model, tools, messages: [opening, ...this.turns.flatMap(chatTurn)] };
    const messages = [opening, ...this.turns.flatMap((turn) => anthropicTurn(turn, this.thinks))];
    const system = [{ type: "text", text: "You are a coding agent.", cache_control: { type: "ephemeral" } }];
    return { model: this.model, max_tokens: 1000, system, tools, messages };
  }

  /** Sends the conversation as it stands. `results` are the tool results that the provider got. */
  async send(pith, headers) {
    const answer = await pith.send(this.path, this.body, headers);
    const { messages } = answer.sent;
    const results = messages.flatMap(({ role, content }) => {
      if (role === "tool") return [content];
      return Array.isArray(content)
        ? content.flatMap((block) => (block.type === "tool_result" ? block.content : []))
        : [];
    });
    return { ...answer, messages, results, plan: answer.headers.get("x-omniroute-compression") };
  }
}

const chatTurn = ({ id, name, input, result, says }) => [
  {
    role: "assistant",
    content: says ?? null,
    tool_calls: [{ id, type: "function", function: { name, arguments: JSON.stringify(input) } }],
  },
  { role: "tool", tool_call_id: id, content: result },
];

const anthropicTurn = ({ id, name, input, result, says }, thinks) => [
  {
    role: "assistant",
    content: [
      ...(thinks ? [{ type: "thinking", thinking: "Next step.", signature: `signed-${id}` }] : []),
      ...(says ? [{ type: "text", text: says }] : []),
      { type: "tool_use", id, name, input },
    ],
  },
  { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: result }] },
];

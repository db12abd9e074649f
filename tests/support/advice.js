// Sessions of an agent with a head worth advising on, for any gateway that has `send` and `client`.
import { setTimeout as sleep } from "node:timers/promises";
import { anthropic } from "./wires.js";

/** About `tokens` tokens of text that is no name. */
export const filler = (tokens) => " private".repeat(tokens);

export const tool = (name, tokens = 300, fields) => ({
  name,
  description: filler(tokens),
  input_schema: { type: "object" },
  ...fields,
});

export const CORE = ["Bash", "Read", "Edit", "Write", "Agent", "mcp__pith__pith_recall"].map((name) => tool(name));
export const SPARE = [tool("Workflow", 1400), tool("ScheduleWakeup", 1100)];
export const TRACKER = ["list", "get"].map((verb) => tool(`mcp__tracker__${verb}_issue`, 2000));

export const instructions = (files) =>
  `<system-reminder>\nInstructions are shown below.${Object.entries(files)
    .map(([path, text]) => `\n\nContents of ${path} (project instructions, checked into the codebase):\n\n${text}`)
    .join("")}\n</system-reminder>`;

export const skillList = (skills) =>
  `The following skills are available for use with the Skill tool:\n\n${Object.entries(skills)
    .map(([name, text]) => `- ${name}: ${text}`)
    .join("\n")}\n\nToday is a day.`;

/** Ids of one length, so that two runs have prompts of one size. */
let sessions = 100;

const requestsIn = async ({ client }) => (await client.call("getSpend")).total.requests;

/** Sends a model call, and waits until it is recorded. */
export async function recorded(pith, path, body, headers) {
  const before = await requestsIn(pith);
  await pith.send(path, body, headers);
  while ((await requestsIn(pith)) === before) await sleep(2);
}

/** One session: a request, then one more after each call. `before(turn)` may give fields for that request. */
export async function playSession(pith, options = {}) {
  const { agent = "claude-code", calls = ["Bash"], project = "/projects/shop", system = "", opening, ttl } = options;
  const { tools = [...CORE, ...SPARE], before, output = "done", input = { command: "true" }, model } = options;
  const session = `s${++sessions}`;
  const messages = [
    { role: "user", content: [opening ?? [], `Fix ${session}.`].flat().map((text) => ({ type: "text", text })) },
  ];
  for (let turn = 0; turn <= calls.length; turn++) {
    const body = {
      model: model ?? "claude-sonnet-4-5",
      max_tokens: 100,
      cache_control: { type: "ephemeral", ttl },
      system: `Working directory: ${project}\n${system}`,
      tools,
      messages,
      ...(await before?.(turn)),
    };
    const headers = { ...anthropic.headers, "x-session-id": session, "user-agent": agent, ...options.headers };
    await recorded(pith, anthropic.path, body, headers);
    const id = `toolu_${session}${turn}`;
    const content = typeof output === "string" ? output : output(turn);
    messages.push(
      { role: "assistant", content: [{ type: "tool_use", id, name: calls[turn], input }] },
      { role: "user", content: [{ type: "tool_result", tool_use_id: id, content }] },
    );
  }
}

export async function playSessions(pith, options, count = 3) {
  for (let session = 0; session < count; session++) await playSession(pith, options);
}

import type { DialectId } from "./record.ts";

/** The agents that have a connector in src/main/agents/. Those that are `audited` have a transcript reader too. */
const CONNECTABLE = {
  "claude-code": { name: "Claude Code", command: "claude", dialects: ["anthropic"], audited: true },
  codex: { name: "Codex", command: "codex", dialects: ["openai-responses"], audited: true },
  opencode: {
    name: "OpenCode",
    command: "opencode",
    dialects: ["anthropic", "openai-chat", "openai-responses"],
    audited: true,
  },
  "gemini-cli": { name: "Gemini CLI", command: "gemini", dialects: ["gemini"], audited: true },
  "qwen-code": {
    name: "Qwen Code",
    command: "qwen",
    dialects: ["openai-chat", "openai-responses", "anthropic", "gemini"],
  },
  "copilot-cli": {
    name: "Copilot CLI",
    command: "copilot",
    dialects: ["openai-chat", "openai-responses", "anthropic"],
  },
  pi: { name: "pi", command: "pi", dialects: ["anthropic", "openai-chat", "openai-responses", "gemini"] },
  aider: { name: "Aider", command: "aider", dialects: ["anthropic", "openai-chat"] },
} satisfies Record<string, Agent>;

type Agent = { name: string; command: string; dialects: DialectId[]; audited?: true };
export type AgentId = keyof typeof CONNECTABLE;
export const AGENTS: Record<AgentId, Agent> = CONNECTABLE;
export const AGENT_IDS = Object.keys(AGENTS) as AgentId[];

/** Each agent that can have a mode of its own: also those that are set up by hand. */
export const NAMED_AGENTS = { ...AGENTS, cline: { name: "Cline" }, continue: { name: "Continue" } };

export const agentOfCommand = (command: string) => AGENT_IDS.find((id) => AGENTS[id].command === command);

const namesOf = (has: (agent: Agent) => unknown) => Object.values(AGENTS).flatMap((one) => (has(one) ? one.name : []));
export const speakersOf = (dialect: DialectId) => namesOf(({ dialects }) => dialects.includes(dialect));
export const auditedAgents = () => new Intl.ListFormat("en").format(namesOf(({ audited }) => audited));

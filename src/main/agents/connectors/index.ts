import type { AgentId } from "../../../shared/api/agents.ts";
import type { Connector } from "../connector.ts";
import { aider } from "./aider.ts";
import { claudeCode } from "./claude-code.ts";
import { codex } from "./codex.ts";
import { geminiCli } from "./gemini-cli.ts";
import { opencode } from "./opencode.ts";

export const CONNECTORS: Record<AgentId, Connector> = {
  "claude-code": claudeCode,
  codex,
  opencode,
  "gemini-cli": geminiCli,
  aider,
};

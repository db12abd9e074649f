import type { AgentId } from "../../shared/agents.ts";
import { aider } from "./aider/connector.ts";
import { claudeCode } from "./claude-code/connector.ts";
import { claudeCodeTranscripts } from "./claude-code/transcripts.ts";
import { codex } from "./codex/connector.ts";
import { codexTranscripts } from "./codex/transcripts.ts";
import type { Connector } from "./connector.ts";
import { copilotCli } from "./copilot-cli/connector.ts";
import { geminiCli } from "./gemini-cli/connector.ts";
import { geminiCliTranscripts } from "./gemini-cli/transcripts.ts";
import { opencode } from "./opencode/connector.ts";
import { opencodeTranscripts } from "./opencode/transcripts.ts";
import { pi } from "./pi/connector.ts";
import { qwenCode } from "./qwen-code/connector.ts";

export const CONNECTORS: Record<AgentId, Connector> = {
  "claude-code": claudeCode,
  codex,
  opencode,
  "gemini-cli": geminiCli,
  "qwen-code": qwenCode,
  "copilot-cli": copilotCli,
  pi,
  aider,
};

export const TRANSCRIPTS = [claudeCodeTranscripts, codexTranscripts, opencodeTranscripts, geminiCliTranscripts];

import { type Advisor, ANY_AGENT } from "./advisor.ts";
import { claudeCode } from "./claude-code/advice.ts";
import { codex } from "./codex/advice.ts";
import { copilotCli } from "./copilot-cli/advice.ts";
import { geminiCli } from "./gemini-cli/advice.ts";
import { opencode } from "./opencode/advice.ts";
import { pi } from "./pi/advice.ts";
import { qwenCode } from "./qwen-code/advice.ts";

const ADVISORS = new Map(
  Object.entries({
    "claude-code": claudeCode,
    codex,
    opencode,
    "gemini-cli": geminiCli,
    "qwen-code": qwenCode,
    "copilot-cli": copilotCli,
    pi,
  }),
);

export const advisorOf = (agent: string): Advisor => ADVISORS.get(agent) ?? ANY_AGENT;

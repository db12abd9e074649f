import { aider } from "./aider/profile.ts";
import { claudeCode } from "./claude-code/profile.ts";
import { cline } from "./cline/profile.ts";
import { codex } from "./codex/profile.ts";
import { continueDev } from "./continue/profile.ts";
import { copilotCli } from "./copilot-cli/profile.ts";
import { geminiCli } from "./gemini-cli/profile.ts";
import { miniSweAgent } from "./mini-swe-agent/profile.ts";
import { opencode } from "./opencode/profile.ts";
import { pi } from "./pi/profile.ts";
import { qwenCode } from "./qwen-code/profile.ts";

/** Signatures and wrappers are tried in this order. Those of the last two have no head. */
export const PROFILES = [
  opencode,
  claudeCode,
  codex,
  geminiCli,
  qwenCode,
  aider,
  cline,
  continueDev,
  miniSweAgent,
  copilotCli,
  pi,
];

import { aider } from "./aider/profile.ts";
import { claudeCode } from "./claude-code/profile.ts";
import { cline } from "./cline/profile.ts";
import { codex } from "./codex/profile.ts";
import { continueDev } from "./continue/profile.ts";
import { geminiCli } from "./gemini-cli/profile.ts";
import { miniSweAgent } from "./mini-swe-agent/profile.ts";
import { opencode } from "./opencode/profile.ts";
import { pi } from "./pi/profile.ts";

/** Signatures and wrappers are tried in this order. The wrapper of pi has no head, so it comes last. */
export const PROFILES = [opencode, claudeCode, codex, geminiCli, aider, cline, continueDev, miniSweAgent, pi];

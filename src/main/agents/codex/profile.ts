import { asObject, asString } from "../../dialects/json.ts";
import { MCP_RECALL_TOOL } from "../../prompt/notes.ts";
import type { Profile } from "../profile.ts";
import { openResult, readScript, sessionOf } from "./profile-exec.ts";

const RECALL_IN_TEXT = new RegExp(`\\b${MCP_RECALL_TOOL}\\b`);

export const codex: Profile = {
  id: "codex",
  signature: /codex/i,
  alwaysHasTools: true,
  kindHeaders: [
    ["compaction", "x-codex-turn-metadata", /"request_kind": ?"compaction"/],
    ["side", "x-codex-turn-metadata", /"request_kind": ?"prewarm"/],
    ["subagent", "x-openai-subagent", /./],
  ],
  // Where the two ids differ, the session's is that of the first thread already.
  parentSession: (header) => header("session-id") === header("thread-id") && header("x-codex-parent-thread-id"),
  compactionRequest: /context checkpoint compaction/i,
  workingDirectory: [/<cwd>([^<\n]{1,1024})<\/cwd>/],
  summaryOpening: /^Another language model started/,
  environment: /^<environment_context>[\s\S]{0,1024}?<cwd>([^<\n]{1,1024})<\/cwd>/,
  recallIn: ({ name, definition }) =>
    name === "exec" && RECALL_IN_TEXT.test(asString(asObject(definition).description)) && `tools.${MCP_RECALL_TOOL}`,
  deferredRecall: /^- mcp__pith(:|$)/m,
  instructingTool: /user_input/i,
  reportingTool: /^wait_agent$/i,
  isPoll: ({ name, input }) => name === "wait" || name === "write_stdin" || asString(input).includes("write_stdin("),
  sessionOf,
  readScript,
  results: {
    tool: /^(?:exec|exec_command|wait|write_stdin|apply_patch|shell|shell_command|local_shell|container\.exec)$/,
    open: openResult,
  },
  notice: /^<subagent_notification>/,
  harnessOpenings: [/# \S+\.md instructions/, /Another language model started/],
};

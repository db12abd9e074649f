import { expect, test } from "vitest";
import { callerOf } from "../../src/main/agents/caller.ts";

const tool = (name, description) => ({ name, definition: { description } });
const promptOf = ({ tools = [tool("Bash")], system = "", user = "Go on." }) => ({
  head: { tools, system: [{ role: "system", text: system, turn: 0 }] },
  items: [{ role: "user", text: user, turn: 1 }],
});

test.each([
  [{ "user-agent": "claude-cli/2.1", "x-title": "opencode" }, {}, { agent: "opencode", sideCall: false }],
  [{ "x-claude-code-session-id": "1", "user-agent": "opencode" }, {}, { agent: "claude-code" }],
  [{ originator: "codex_exec" }, { tools: [] }, { agent: "codex", sideCall: true }],
  [{ "user-agent": "litellm/1.7" }, { tools: [] }, { agent: "aider", sideCall: false }],
  [{ "x-claude-code-request-class": "auxiliary" }, {}, { agent: "other", sideCall: true }],
  [{ "x-codex-turn-metadata": '{"request_kind":"prewarm"}' }, {}, { sideCall: true }],
  [{}, { user: "You are performing a CONTEXT CHECKPOINT COMPACTION." }, { sideCall: true }],
  [{}, { system: " - Primary working directory: /a" }, { project: "/a" }],
  [{}, { system: "<cwd>/b</cwd>\n- mcp__pith: recall" }, { project: "/b", recallTool: "mcp__pith__pith_recall" }],
  [{}, { system: "**Workspace Directories:**\n - /c" }, { project: "/c", recallTool: undefined }],
  [{}, { tools: [tool("pith_pith_recall")] }, { recallTool: "pith_pith_recall" }],
  [{}, { tools: [tool("exec", "Has mcp__pith__pith_recall.")] }, { recallTool: "tools.mcp__pith__pith_recall" }],
])("headers %j and a prompt with %j show %j", (headers, prompt, caller) => {
  expect(callerOf(headers, promptOf(prompt))).toMatchObject(caller);
});

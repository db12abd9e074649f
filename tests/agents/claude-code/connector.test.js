import { expect, test } from "vitest";
import { writeTree } from "../../support/files.js";
import { scratchDir } from "../../support/gateway.js";
import { PROXY } from "../homes.js";
import { connected, scratchHome } from "../scratch-home.js";

const variables = (files, env) => JSON.parse(connected("claude-code", files, env).files[".claude/settings.json"]).env;

test("tool search is kept on, unless the user or another upstream decides it", () => {
  expect(variables({}).ENABLE_TOOL_SEARCH).toBe("true");
  expect(variables({ ".claude/settings.json": '{"env":{"ENABLE_TOOL_SEARCH":"auto"}}' }).ENABLE_TOOL_SEARCH).toBe(
    "auto",
  );
  expect(variables({}, { ANTHROPIC_BASE_URL: PROXY }).ENABLE_TOOL_SEARCH).toBeUndefined();
});

test("a base URL in the shell is chained to", () => {
  expect(connected("claude-code", {}, { ANTHROPIC_BASE_URL: `${PROXY}/` }).status().upstreams).toEqual([PROXY]);
});

test("a switch to a cloud provider is reported", () => {
  const { problems } = connected("claude-code", {}, { CLAUDE_CODE_USE_BEDROCK: "1" });
  expect(problems).toEqual([expect.stringContaining("CLAUDE_CODE_USE_BEDROCK")]);
});

test("an earlier base URL that cannot be chained to is refused", () => {
  expect(() => connected("claude-code", {}, { ANTHROPIC_BASE_URL: "proxy:8080" })).toThrow("not an http or https URL");
});

test("it labels its compactions anywhere, and streams tool calls unless another upstream decides", () => {
  const hints = { CLAUDE_CODE_GATEWAY_HINT_HEADERS: "1" };
  expect(variables({})).toMatchObject({ ...hints, CLAUDE_CODE_ENABLE_FINE_GRAINED_TOOL_STREAMING: "1" });
  const chained = variables({}, { ANTHROPIC_BASE_URL: PROXY });
  expect(chained).toMatchObject(hints);
  expect(chained.CLAUDE_CODE_ENABLE_FINE_GRAINED_TOOL_STREAMING).toBeUndefined();
});

test("the projects that it has run in are checked, and a run follows a trusted one's base URL", () => {
  const folder = scratchDir();
  const env = { ANTHROPIC_BASE_URL: PROXY, HTTPS_PROXY: PROXY, NO_PROXY: "wiki", CLAUDE_CODE_USE_VERTEX: "1" };
  writeTree(folder, { ".claude/settings.json": JSON.stringify({ env }) });
  const projects = { [folder.replaceAll("\\", "/")]: { hasTrustDialogAccepted: true } };
  const files = { ".claude.json": JSON.stringify({ projects }) };
  expect(connected("claude-code", files).problems.map((problem) => problem.split(" ")[0])).toEqual([
    "ANTHROPIC_BASE_URL",
    "NO_PROXY",
    "CLAUDE_CODE_USE_VERTEX",
  ]);
  expect(scratchHome("claude-code", files).launch({ folder })).toMatchObject({
    upstreams: [PROXY],
    env: { NO_PROXY: "wiki,127.0.0.1,localhost" },
  });
});

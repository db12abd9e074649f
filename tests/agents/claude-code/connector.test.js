import { expect, test } from "vitest";
import { PROXY } from "../homes.js";
import { connected } from "../scratch-home.js";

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

import { parse as parseToml } from "smol-toml";
import { describe, expect, test } from "vitest";
import { upstreamOfTicket } from "../../src/main/agents/address.ts";
import { readTree } from "../support/files.js";
import { PROXY } from "./homes.js";
import { scratchHome } from "./scratch-home.js";

function connected(id, files, env) {
  const agent = scratchHome(id, files, env);
  agent.connect();
  return { ...agent, files: readTree(agent.home), problems: agent.status().faults.map(({ problem }) => problem) };
}

describe("Claude Code", () => {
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
    expect(() => connected("claude-code", {}, { ANTHROPIC_BASE_URL: "proxy:8080" })).toThrow(
      "not an http or https URL",
    );
  });
});

describe("Codex", () => {
  test("a custom provider keeps its name, so that its past sessions stay listed", () => {
    const config = `model_provider = "work"\n[model_providers.work]\nname = "Work"\nbase_url = "${PROXY}/api"\n`;
    const agent = connected("codex", { ".codex/config.toml": config });
    expect(parseToml(agent.files[".codex/config.toml"])).toMatchObject({
      model_provider: "work",
      model_providers: { work: { base_url: "http://127.0.0.1:4000/agent/codex/v1" } },
    });
    expect(agent.status().upstreams).toEqual([`${PROXY}/api`]);
  });

  test("a provider whose address is unknown is refused", () => {
    expect(() => connected("codex", { ".codex/config.toml": 'model_provider = "ollama"' })).toThrow('"ollama"');
  });
});

describe("OpenCode", () => {
  const FILE = ".config/opencode/opencode.json";

  test("only the providers in use are named, so that its default model stays", () => {
    const { files } = connected("opencode", { ".local/share/opencode/auth.json": '{"openai":{"type":"api"}}' });
    expect(Object.keys(JSON.parse(files[FILE]).provider)).toEqual(["openai"]);
  });

  test("two providers of one dialect each keep their own upstream", () => {
    const local = { npm: "@ai-sdk/openai-compatible", options: { baseURL: "{env:LOCAL_URL}/v1" } };
    const config = JSON.stringify({ provider: { openai: {}, local } });
    const agent = connected("opencode", { [FILE]: config }, { LOCAL_URL: PROXY });
    const [, ticket] = /\/via\/([^/]+)\/v1$/.exec(JSON.parse(agent.files[FILE]).provider.local.options.baseURL);
    expect(upstreamOfTicket(agent.target().token, ticket)).toBe(`${PROXY}/v1`);
    expect(agent.connections.get("opencode").routes).toEqual({});
  });

  test("it is reported when no provider can be routed", () => {
    const { problems } = connected("opencode", { [FILE]: '{"model":"github-copilot/gpt-5"}' });
    expect(problems).toEqual([expect.stringContaining("None of OpenCode's providers")]);
  });
});

describe("Gemini CLI", () => {
  test("a key in the home folder's .env is not hidden behind a new file", () => {
    const { files } = connected("gemini-cli", { ".env": "GEMINI_API_KEY=key\n" });
    expect(files[".gemini/.env"]).toBeUndefined();
    expect(files[".env"]).toContain("GOOGLE_GEMINI_BASE_URL=");
  });

  test("a Google login is kept, and reported as going past Pith", () => {
    const settings = '{"security":{"auth":{"selectedType":"oauth-personal"}}}';
    const { files, problems } = connected("gemini-cli", { ".gemini/settings.json": settings });
    expect(JSON.parse(files[".gemini/settings.json"]).security.auth.selectedType).toBe("oauth-personal");
    expect(problems).toEqual([expect.stringContaining("goes past Pith")]);
  });

  test("a variable that outranks its files is reported", () => {
    const { problems } = connected("gemini-cli", {}, { GOOGLE_GEMINI_BASE_URL: PROXY });
    expect(problems).toEqual([expect.stringContaining("GOOGLE_GEMINI_BASE_URL is set")]);
  });
});

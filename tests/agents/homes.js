import { parseEnv } from "node:util";
import jsonc from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";

export const PROXY = "https://proxy.example.test";

/**
 * For each agent: a lived-in home, the file that holds the base URL, how the agent reads that URL, and the variants
 * that the shared suite needs. `listsProviders` marks one that has no default provider, so that its base URLs are all
 * its own. `shellList` is the exemption list that its files can outrank, if that is not `no_proxy`.
 */
export const HOMES = {
  "claude-code": {
    file: ".claude/settings.json",
    files: {
      ".claude/settings.json": `{
    // mine
    "hooks": { "Stop": [{"hooks": [{"type": "command", "command": "say done"}]}] },
    "permissions": {"allow": ["Bash(ls)"]},
    "env": {
        "ANTHROPIC_API_KEY": "sk-secret" // work key
    }
}
`,
      ".claude.json": '{\n  "numStartups": 4,\n  "mcpServers": {}\n}\n',
    },
    baseUrl: (text) => jsonc.parse(text).env?.ANTHROPIC_BASE_URL,
    family: "anthropic",
    chained: `{"env":{"ANTHROPIC_BASE_URL":"${PROXY}"}}`,
    upstream: PROXY,
    edit: (text) => text.replace("// mine", '// mine\n    "enabledPlugins": {"lint": true},'),
    broken: '{"env": {',
    folder: { variable: "CLAUDE_CONFIG_DIR", file: "settings.json" },
    approval: "mcp__pith__pith_recall",
    project: { ".claude/settings.local.json": `{"env":{"ANTHROPIC_BASE_URL":"${PROXY}"}}` },
    trusting: { args: ["-p"] },
  },
  codex: {
    file: ".codex/config.toml",
    files: {
      ".codex/config.toml": `# mine
model   = 'gpt-5.5'  # fast

[mcp_servers.docs]
command = "docs"
env = { KEY = "sk-secret" }
`,
    },
    baseUrl: (text) => parseToml(text).openai_base_url,
    family: "openai",
    chained: `openai_base_url = '${PROXY}/v1' # work\n`,
    upstream: `${PROXY}/v1`,
    edit: (text) => `${text}\n[projects."/src/app"]\ntrust_level = "trusted"\n`,
    broken: "model = \n",
    folder: { variable: "CODEX_HOME", file: "config.toml" },
    approval: '"approve"',
  },
  opencode: {
    file: ".config/opencode/opencode.jsonc",
    files: {
      ".config/opencode/opencode.jsonc": `{
\t// mine
\t"provider": {
\t\t"anthropic": { "options": { "apiKey": "sk-secret" } },
\t},
}
`,
    },
    baseUrl: (text) => jsonc.parse(text).provider?.anthropic.options.baseURL,
    family: "anthropic",
    chained: `{"provider":{"anthropic":{"options":{"baseURL":"${PROXY}/v1"}}}}`,
    upstream: PROXY,
    edit: (text) => text.replace("// mine", '// mine\n\t"plugin": ["lint"],'),
    broken: "{ provider }",
    folder: { variable: "XDG_CONFIG_HOME", file: "opencode/opencode.json" },
    approval: "pith_pith_recall",
    project: { "opencode.json": `{"provider":{"anthropic":{"options":{"baseURL":"${PROXY}/v1"}}}}` },
    exemption: "[process.env[name] || own, '127.0.0.1']",
  },
  "gemini-cli": {
    file: ".gemini/.env",
    files: {
      ".gemini/.env": "# mine\nexport GEMINI_API_KEY='sk-secret'\n",
      ".gemini/settings.json": '{\n  "ui": {\n    "theme": "Ayu"\n  }\n}\n',
    },
    baseUrl: (text) => parseEnv(text).GOOGLE_GEMINI_BASE_URL,
    family: "gemini",
    chained: `export GOOGLE_GEMINI_BASE_URL="${PROXY}" # work\n`,
    upstream: PROXY,
    edit: (text) => `${text}GEMINI_MODEL=gemini-3-pro\n`,
    brokenFile: ".gemini/settings.json",
    broken: "[1, 2",
    folder: { variable: "GEMINI_CLI_HOME", file: ".gemini/.env" },
    approval: '"trust": true',
    project: { ".env": `GOOGLE_GEMINI_BASE_URL=${PROXY}\n` },
    trusting: { env: { GEMINI_CLI_TRUST_WORKSPACE: "true" } },
  },
  "qwen-code": {
    file: ".qwen/settings.json",
    files: {
      ".qwen/settings.json": `{
  // mine
  "env": {"WORK_KEY": "sk-secret"},
  "modelProviders": {
    "openai": [
      {"id": "coder", "envKey": "WORK_KEY", "baseUrl": "https://models.example.test/v1"}
    ]
  },
  "$version": 4
}
`,
    },
    baseUrl: (text) => jsonc.parse(text).modelProviders.openai[0].baseUrl,
    family: "openai",
    chained: `{"modelProviders":{"openai":[{"id":"coder","baseUrl":"${PROXY}/v1"}]}}`,
    upstream: `${PROXY}/v1`,
    edit: (text) => text.replace("// mine", '// mine\n  "ui": {"theme": "Ayu"},'),
    broken: '{"modelProviders": [}',
    folder: { variable: "QWEN_HOME", file: "settings.json" },
    approval: '"trust": true',
    project: { ".qwen/settings.json": `{"modelProviders":{"openai":[{"id":"coder","baseUrl":"${PROXY}/v1"}]}}` },
    listsProviders: true,
    shellList: "NO_PROXY",
  },
  "copilot-cli": {
    file: ".copilot/providers.json",
    files: {
      ".copilot/providers.json": `{
  "providers": [
    {"name": "work", "type": "openai", "baseUrl": "https://models.example.test/v1", "apiKey": "sk-secret"}
  ],
  "models": [{"id": "coder", "provider": "work", "name": "Coder of mine"}]
}
`,
    },
    baseUrl: (text) => JSON.parse(text).providers[0].baseUrl,
    family: "openai",
    chained: `{"providers":[{"name":"work","baseUrl":"${PROXY}/v1"}]}`,
    upstream: `${PROXY}/v1`,
    edit: (text) => text.replace('"models": [', '"models": [{"id": "small", "provider": "work"}, '),
    broken: '{"providers": [',
    folder: { variable: "COPILOT_HOME", file: "providers.json" },
    listsProviders: true,
    shellList: null,
  },
  pi: {
    file: ".pi/agent/models.json",
    files: {
      ".pi/agent/models.json": `{
  // mine
  "providers": {
    "anthropic": { "apiKey": "sk-secret" }
  }
}
`,
    },
    baseUrl: (text) => jsonc.parse(text).providers.anthropic.baseUrl,
    family: "anthropic",
    chained: `{"providers":{"anthropic":{"baseUrl":"${PROXY}"}}}`,
    upstream: PROXY,
    edit: (text) => text.replace("// mine", '// mine\n  "$schema": "https://pi.dev/schemas/models.schema.json",'),
    broken: '{"providers": {]',
    folder: { variable: "PI_CODING_AGENT_DIR", file: "models.json" },
    exemption: "[process.env[name] || own, '127.0.0.1']",
  },
  aider: {
    file: ".aider.conf.yml",
    files: {
      ".aider.conf.yml": `# mine
set-env:
  - EDITOR=vi  # no mouse
anthropic-api-key:   sk-secret
`,
    },
    baseUrl: (text) =>
      [parseYaml(text)["set-env"]]
        .flat()
        .findLast((entry) => entry?.startsWith("OPENAI_BASE_URL="))
        ?.split("=")[1],
    family: "openai",
    chained: `openai-api-base: ${PROXY}/v1\n`,
    upstream: `${PROXY}/v1`,
    edit: (text) => `${text}dark-mode: true\n`,
    broken: "model: [sonnet\n",
    project: { ".env": `OPENAI_API_BASE=${PROXY}/v1\n` },
  },
};

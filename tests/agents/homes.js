import { parseEnv } from "node:util";
import jsonc from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";

export const PROXY = "https://proxy.example.test";

/**
 * For each agent: a lived-in home, the file that holds the base URL, how the agent reads that URL, and the variants
 * that the shared suite needs.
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

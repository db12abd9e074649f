// How each real client is started, and how a model calls its tools. No entry names Pith.

const PROMPT = "fix add";
const QUIET_OPENCODE = {
  OPENCODE_DISABLE_AUTOUPDATE: "1",
  OPENCODE_DISABLE_MODELS_FETCH: "1",
  OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
  OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
  // It installs a package at each start, and would otherwise wait for the network.
  npm_config_offline: "true",
};

const patch = (file, from, to) => `*** Begin Patch\n*** Update File: ${file}\n@@\n-${from}\n+${to}\n*** End Patch`;
const script = (expression) => ({ name: "exec", input: `text(await tools.${expression});` });
const exec = (cmd) => script(`exec_command({cmd: ${JSON.stringify(cmd)}})`);
const plainExec = (cmd) => ({ name: "exec_command", input: { cmd } });

export const claudeCode = {
  id: "claude-code",
  dialect: "anthropic",
  command: (model) => [
    "claude",
    "-p",
    PROMPT,
    ...(model ? ["--model", model] : []),
    "--allowedTools",
    "Bash,Read,Edit",
  ],
  resume: () => [...claudeCode.command().with(2, "go on"), "--continue"],
  env: {
    ANTHROPIC_API_KEY: "client-key",
    DISABLE_TELEMETRY: "1",
    DISABLE_ERROR_REPORTING: "1",
    DISABLE_AUTOUPDATER: "1",
  },
  files: { ".claude/settings.json": '{\n    "includeCoAuthoredBy": false,\n    "env": {"EDITOR": "vi"}\n}' },
  tools: {
    run: (command) => ({ name: "Bash", input: { command } }),
    read: (file_path) => ({ name: "Read", input: { file_path } }),
    edit: (file_path, old_string, new_string) => ({ name: "Edit", input: { file_path, old_string, new_string } }),
    recall: (input) => ({ name: "mcp__pith__pith_recall", input }),
  },
};

export const codex = {
  id: "codex",
  dialect: "openai-responses",
  // Its own sandbox cannot start inside every container, and the script is ours.
  command: (model) => [
    "codex",
    "exec",
    ...(model ? ["-m", model] : []),
    "-s",
    "danger-full-access",
    "-c",
    "analytics.enabled=false",
    PROMPT,
  ],
  resume: () => [...codex.command().slice(0, -1), "resume", "--last", "go on"],
  env: { CODEX_API_KEY: "client-key" },
  files: { ".codex/config.toml": "# mine\ncheck_for_update_on_startup   = false\n\n[history]\npersistence = 'none'\n" },
  tools: {
    run: exec,
    read: (file) => exec(`cat ${file}`),
    edit: (...change) => script(`apply_patch(${JSON.stringify(patch(...change))})`),
    recall: (input) => script(`mcp__pith__pith_recall(${JSON.stringify(input)})`),
  },
  plainTools: {
    run: plainExec,
    read: (file) => plainExec(`cat ${file}`),
    edit: (...change) => plainExec(`apply_patch <<'END'\n${patch(...change)}\nEND`),
  },
};

const opencodeConfig = (rest = "") => ({
  ".config/opencode/opencode.jsonc": `{\n\t"$schema": "https://opencode.ai/config.json",\n\t// mine\n\t"snapshot": false,\n${rest}}\n`,
});

export const opencode = {
  id: "opencode",
  dialect: "anthropic",
  command: (model = "anthropic/claude-opus-5-5") => ["opencode", "run", "-m", model, PROMPT],
  env: { ANTHROPIC_API_KEY: "client-key", ...QUIET_OPENCODE },
  files: opencodeConfig(),
  tools: {
    run: (command) => ({ name: "bash", input: { command } }),
    read: (filePath) => ({ name: "read", input: { filePath } }),
    edit: (filePath, oldString, newString) => ({ name: "edit", input: { filePath, oldString, newString } }),
    recall: (input) => ({ name: "pith_pith_recall", input }),
  },
};

/** OpenCode with a Chat Completions provider of the user's own. */
export function opencodeWithProvider(baseURL) {
  const local = { npm: "@ai-sdk/openai-compatible", options: { baseURL, apiKey: "client-key" }, models: { coder: {} } };
  return {
    ...opencode,
    dialect: "openai-chat",
    command: () => opencode.command("local/coder"),
    env: { OPENAI_API_KEY: "other-key", ...QUIET_OPENCODE },
    files: opencodeConfig(`\t"provider": ${JSON.stringify({ openai: {}, local })},\n`),
  };
}

export const geminiCli = {
  id: "gemini-cli",
  dialect: "gemini",
  command: (model = "gemini-3-pro-preview") => ["gemini", "--yolo", "-m", model, "-p", PROMPT],
  env: { GEMINI_API_KEY: "client-key", GEMINI_CLI_TRUST_WORKSPACE: "true" },
  files: {
    ".gemini/settings.json":
      '{\n  // mine\n  "privacy": {"usageStatisticsEnabled": false},\n  "general": {"enableAutoUpdate": false}\n}\n',
  },
  tools: {
    run: (command) => ({ name: "run_shell_command", input: { command } }),
    read: (file_path) => ({ name: "read_file", input: { file_path } }),
    edit: (file_path, old_string, new_string) => ({
      name: "replace",
      input: { file_path, instruction: "Fix add.", old_string, new_string },
    }),
    recall: (input) => ({ name: "mcp_pith_pith_recall", input }),
  },
};

export const QUIET_QWEN = {
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false },
  // Another agent would otherwise go over each conversation.
  memory: { enableManagedAutoMemory: false },
  $version: 4,
};

/** The next two have no default provider, so their files name the scripted one, as a user's would name theirs. */
export const qwenCode = {
  id: "qwen-code",
  dialect: "openai-chat",
  command: () => ["qwen", "--allowed-tools=run_shell_command", "--approval-mode=auto-edit", PROMPT],
  env: { WORK_KEY: "client-key" },
  files: (url) => ({
    ".qwen/settings.json": JSON.stringify({
      security: { auth: { selectedType: "openai" } },
      model: { name: "qwen3-coder-plus", baseUrl: `${url}/v1` },
      modelProviders: { openai: [{ id: "qwen3-coder-plus", envKey: "WORK_KEY", baseUrl: `${url}/v1` }] },
      ...QUIET_QWEN,
    }),
  }),
  tools: {
    ...geminiCli.tools,
    edit: (file_path, old_string, new_string) => ({ name: "edit", input: { file_path, old_string, new_string } }),
    recall: claudeCode.tools.recall,
  },
};

export const copilotCli = {
  id: "copilot-cli",
  dialect: "anthropic",
  command: () => ["copilot", "--allow-tool=shell", "--allow-tool=write", "-p", PROMPT],
  // By default it puts any output past 20 KB in a file.
  env: { COPILOT_OFFLINE: "true", COPILOT_LARGE_OUTPUT_THRESHOLD_BYTES: "50000" },
  files: (baseUrl) => ({
    ".copilot/settings.json": '{"model": "work/claude-sonnet-4.5"}',
    ".copilot/providers.json": JSON.stringify({
      providers: [{ name: "work", type: "anthropic", baseUrl, apiKey: "client-key" }],
      models: [{ id: "claude-sonnet-4.5", provider: "work" }],
    }),
  }),
  tools: {
    run: (command) => ({ name: "bash", input: { command, description: "Run it" } }),
    read: (path) => ({ name: "view", input: { path } }),
    edit: (path, old_str, new_str) => ({ name: "edit", input: { path, old_str, new_str } }),
    recall: (input) => ({ name: "pith-pith_recall", input }),
  },
};

export const pi = {
  id: "pi",
  dialect: "anthropic",
  command: (model = "anthropic/claude-opus-5-5") => ["pi", "--model", model, "-p", PROMPT],
  env: { ANTHROPIC_API_KEY: "client-key", PI_OFFLINE: "1" },
  files: { ".pi/agent/models.json": '{\n  // mine\n  "providers": {}\n}\n' },
  tools: {
    run: opencode.tools.run,
    read: (path) => ({ name: "read", input: { path } }),
    edit: (path, oldText, newText) => ({ name: "edit", input: { path, edits: [{ oldText, newText }] } }),
    recall: claudeCode.tools.recall,
  },
};

export const CLIENTS = [claudeCode, codex, opencode, geminiCli, qwenCode, copilotCli, pi];

import { join } from "node:path";
import { MCP_RECALL_TOOL, MCP_SERVER } from "../../prompt/notes.ts";
import { isAgentUrl } from "../address.ts";
import type { Edit } from "../config/undo.ts";
import { type Connector, type Env, homeOf, overriddenBy, type Setup } from "../connector.ts";

const CLOUD_SWITCHES = ["CLAUDE_CODE_USE_BEDROCK", "CLAUDE_CODE_USE_VERTEX", "CLAUDE_CODE_USE_FOUNDRY"];

const configPath = (env: Env) => env.CLAUDE_CONFIG_DIR || join(homeOf(env), ".claude");
const settingsFile = (env: Env) => join(configPath(env), "settings.json");
const isOn = (flag: unknown) => /^(1|true|yes|on)$/i.test(String(flag));
const recallServer = ({ mcpUrl }: Setup) => ({ type: "http", url: mcpUrl });

/** A variable in the settings outranks the shell's. */
const variable = ({ env, read }: Setup, name: string) => read(settingsFile(env), "env", name) ?? env[name];

function variablesOf(setup: Setup): Record<string, string> {
  const previous = variable(setup, "ANTHROPIC_BASE_URL");
  // Some versions drop tool search behind any custom URL. Another upstream may not support it, so that is left as is.
  const direct = !previous || isAgentUrl(previous) || String(previous).startsWith("https://api.anthropic.com");
  const keepsToolSearch = direct && variable(setup, "ENABLE_TOOL_SEARCH") === undefined;
  return {
    ANTHROPIC_BASE_URL: setup.route("anthropic", previous),
    ...(keepsToolSearch && { ENABLE_TOOL_SEARCH: "true" }),
  };
}

export const claudeCode: Connector = {
  costs: [
    "Remote Control is not available behind a custom base URL.",
    "Fine-grained tool streaming is off: a long tool call shows when it is complete.",
  ],
  configPath,

  plan(setup) {
    const { env } = setup;
    const file = settingsFile(env);
    const edits: Edit[] = Object.entries(variablesOf(setup)).map(([name, value]) => ({
      file,
      path: ["env", name],
      value,
    }));
    if (setup.approveRecall) edits.push({ file, path: ["permissions", "allow"], value: MCP_RECALL_TOOL, append: true });
    const stateFile = join(env.CLAUDE_CONFIG_DIR || homeOf(env), ".claude.json");
    edits.push({ file: stateFile, path: ["mcpServers", MCP_SERVER], value: recallServer(setup) });
    const faults = CLOUD_SWITCHES.filter((name) => isOn(variable(setup, name))).map((name) =>
      overriddenBy(name, "claude-code"),
    );
    return { edits, faults };
  },

  launch(setup) {
    const env = variablesOf(setup);
    const settings = { env, permissions: { allow: [MCP_RECALL_TOOL] } };
    const servers = { mcpServers: { [MCP_SERVER]: recallServer(setup) } };
    // Without the "=", --mcp-config would take the user's prompt for another file.
    return { env, args: [`--mcp-config=${JSON.stringify(servers)}`, `--settings=${JSON.stringify(settings)}`] };
  },
};

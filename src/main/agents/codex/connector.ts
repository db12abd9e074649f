import { join } from "node:path";
import { MCP_SERVER } from "../../prompt/notes.ts";
import { isAgentUrl } from "../address.ts";
import { AgentError } from "../agent-error.ts";
import type { Edit } from "../config/undo.ts";
import { type Connector, type Env, homeOf, type Setup } from "../connector.ts";

const configPath = (env: Env) => env.CODEX_HOME || join(homeOf(env), ".codex");

function editsOf({ env, read, route, mcpUrl, approveRecall }: Setup): Edit[] {
  const file = join(configPath(env), "config.toml");
  // The provider in use is redirected, not replaced: Codex lists only the past sessions of its current provider.
  const provider = String(read(file, "model_provider") ?? "openai");
  const path = provider === "openai" ? ["openai_base_url"] : ["model_providers", provider, "base_url"];
  const previous = read(file, ...path);
  if (provider !== "openai" && (!previous || isAgentUrl(previous))) {
    throw new AgentError(
      `Codex uses the provider "${provider}", whose own address is not in ${file}.`,
      `Set ${path.join(".")} to that address.`,
    );
  }
  const server = ["mcp_servers", MCP_SERVER];
  return [
    { file, path, value: `${route("openai", previous)}/v1` },
    // Codex saves its approvals under the server, and does not start if one has no URL.
    { file, path: [...server, "url"], value: mcpUrl, vital: true },
    ...(approveRecall ? [{ file, path: [...server, "default_tools_approval_mode"], value: "approve" }] : []),
  ];
}

export const codex: Connector = {
  costs: ["Codex uses HTTP in place of its WebSocket, and logs one error line about that at each start."],
  configPath,
  plan: (setup) => ({ edits: editsOf(setup), faults: [] }),
  launch: (setup) => ({
    env: {},
    args: editsOf(setup).flatMap(({ path, value }) => ["-c", `${path.join(".")}=${JSON.stringify(value)}`]),
  }),
};

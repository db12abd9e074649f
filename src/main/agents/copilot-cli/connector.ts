import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Fault, Shell } from "../../../shared/api/agents.ts";
import { asArray, asObject } from "../../dialects/json.ts";
import { MCP_SERVER, RECALL_TOOL } from "../../prompt/notes.ts";
import { applyEdits, type Edit } from "../config/undo.ts";
import { type Connector, type Env, homeOf, type Setup } from "../connector.ts";
import { goesPast, ownUrl, planWith } from "../own-providers.ts";
import { caughtInShell, exemptsLoopback } from "../web-proxy.ts";

const BASE_URL = "COPILOT_PROVIDER_BASE_URL";
const PROVIDERS = "COPILOT_PROVIDERS_CONFIG";

const configPath = (env: Env) => env.COPILOT_HOME || join(homeOf(env), ".copilot");
const providersFile = (env: Env) => env[PROVIDERS]?.trim() || join(configPath(env), "providers.json");
const recallServer = ({ mcpUrl }: Setup) => ({ type: "http", url: mcpUrl, tools: ["*"] });

const NO_PROVIDER: Fault = {
  problem: "Copilot CLI has no provider of your own, and GitHub's models cannot go through Pith.",
  remedy: `Set ${BASE_URL} and your key, as \`copilot help providers\` shows, and use \`pith run -- copilot\`.`,
};
const IN_SHELL: Fault = {
  problem: `${BASE_URL} is set, and no file of Copilot CLI's outranks it.`,
  remedy: "Use `pith run -- copilot`.",
};

/** Undefined for Azure, whose paths Copilot CLI makes up from the address. */
function routeOf({ route }: Setup, type: unknown, url: string): string | undefined {
  if (type === "anthropic") return route("anthropic", url);
  return !type || type === "openai" ? `${route("openai", url)}/v1` : undefined;
}

const unknownType = (name: string, type: unknown) =>
  goesPast("copilot-cli", name, `its type "${type}" cannot be relayed`, 'Use the type "openai" or "anthropic".');

function routedProviders(setup: Setup): { edits: Edit[]; faults: Fault[] } {
  const file = providersFile(setup.env);
  const edits: Edit[] = [];
  const faults: Fault[] = [];
  for (const [at, { name, type, baseUrl }] of asArray(setup.read(file, "providers")).map(asObject).entries()) {
    if (!baseUrl) continue;
    const value = routeOf(setup, type, ownUrl(baseUrl, file));
    if (value) edits.push({ file, path: ["providers", at, "baseUrl"], value });
    else faults.push(unknownType(`"${name}"`, type));
  }
  return { edits, faults };
}

export const copilotCli: Connector = {
  costs: [
    "Only the providers shown go through Pith, and GitHub's own models never do. After adding another, connect again.",
    "Copilot CLI takes Pith for a local provider. If you are signed in to GitHub, check that `/model` still shows yours.",
  ],
  recallsUnasked: true,
  configPath,

  plan(setup) {
    const { env } = setup;
    const { edits, faults } = routedProviders(setup);
    if (env[BASE_URL] && !setup.leadsToPith(env[BASE_URL])) faults.unshift(IN_SHELL);
    const recall = {
      file: join(configPath(env), "mcp-config.json"),
      path: ["mcpServers", MCP_SERVER],
      value: recallServer(setup),
    };
    return planWith(edits, [recall], faults, NO_PROVIDER);
  },

  // Only the shell can exempt an address, also from a proxy that the settings name.
  exemptLoopback({ env, peek, shells }) {
    const ownProxy = peek(join(configPath(env), "settings.json"), "proxyUrl");
    const isCaught = (shell: Shell) =>
      (shell.proxied || ownProxy) && !exemptsLoopback(shell.no_proxy ?? shell.NO_PROXY);
    if (shells.some(isCaught)) throw caughtInShell("Copilot CLI", "copilot");
    return [];
  },

  launch(setup) {
    const { env } = setup;
    const servers = JSON.stringify({ mcpServers: { [MCP_SERVER]: recallServer(setup) } });
    const args = [`--additional-mcp-config=${servers}`, `--allow-tool=${MCP_SERVER}(${RECALL_TOOL})`];
    if (env[BASE_URL]) {
      const type = env.COPILOT_PROVIDER_TYPE?.toLowerCase();
      const url = routeOf(setup, type, ownUrl(env[BASE_URL]));
      return url ? { env: { [BASE_URL]: url }, args } : { env: {}, faults: [unknownType(env[BASE_URL], type)] };
    }
    const { edits, faults } = routedProviders(setup);
    if (!edits.length) return { env: {}, faults: faults.length ? faults : [NO_PROVIDER] };
    const file = providersFile(env);
    const { text } = applyEdits(file, setup.textOf(file), edits);
    return {
      env: {},
      args,
      faults,
      prepare(folder) {
        const copy = join(folder, "providers.json");
        writeFileSync(copy, text);
        return { env: { [PROVIDERS]: copy } };
      },
    };
  },
};

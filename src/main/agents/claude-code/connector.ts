import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pickBy } from "es-toolkit";
import type { Fault } from "../../../shared/api/agents.ts";
import { MCP_RECALL_TOOL, MCP_SERVER } from "../../prompt/notes.ts";
import type { Edit } from "../config/undo.ts";
import { type Connector, overriddenBy, runThere, type Setup } from "../connector.ts";
import { exemptsLoopback, hasProxy, type Variables } from "../web-proxy.ts";
import {
  configPath,
  isOn,
  isTrusted,
  MANAGED_FILE,
  projectFiles,
  projectsOf,
  settingsFile,
  stateFile,
  variablesWith,
} from "./settings.ts";
import { statusLineEdit } from "./status-line.ts";

const BASE_URL = "ANTHROPIC_BASE_URL";
const CLOUD_SWITCHES = ["CLAUDE_CODE_USE_BEDROCK", "CLAUDE_CODE_USE_VERTEX", "CLAUDE_CODE_USE_FOUNDRY"];
/** A custom base URL turns these off. Another upstream may not support them, so there they are left as they are. */
const FIRST_PARTY = { ENABLE_TOOL_SEARCH: "true", CLAUDE_CODE_ENABLE_FINE_GRAINED_TOOL_STREAMING: "1" };
/** Makes it label its compactions and side calls. */
const HINTS = { CLAUDE_CODE_GATEWAY_HINT_HEADERS: "1" };

const recallServer = ({ mcpUrl }: Setup) => ({ type: "http", url: mcpUrl });

function variablesOf({ env, route, leadsToPith }: Setup, own: Variables): Record<string, string> {
  const previous = own(BASE_URL) ?? env[BASE_URL];
  const direct = !previous || leadsToPith(previous) || String(previous).startsWith("https://api.anthropic.com");
  const unset = (_value: unknown, name: string) => (own(name) ?? env[name]) === undefined;
  return { [BASE_URL]: route("anthropic", previous), ...pickBy({ ...(direct && FIRST_PARTY), ...HINTS }, unset) };
}

const editsOf = ({ env }: Setup, variables: Record<string, string>): Edit[] =>
  Object.entries(variables).map(([name, value]) => ({ file: settingsFile(env), path: ["env", name], value }));

function hasOwnUrl({ peek, leadsToPith }: Setup, file: string): boolean {
  const url = peek(file, "env", BASE_URL);
  return url !== undefined && !leadsToPith(url);
}

const pastPith = (name: string, file: string) => `${name} in ${file} takes Claude Code past Pith.`;

function faultsOf(setup: Setup, own: Variables): Fault[] {
  const switches = CLOUD_SWITCHES.filter((name) => isOn(own(name) ?? setup.env[name]));
  const managed = CLOUD_SWITCHES.filter((name) => isOn(setup.peek(MANAGED_FILE, "env", name)));
  if (hasOwnUrl(setup, MANAGED_FILE)) managed.push(BASE_URL);
  return [
    ...switches.map((name) => overriddenBy(name, "claude-code")),
    ...managed.map((name) => ({
      problem: pastPith(name, MANAGED_FILE),
      remedy: "Only your administrator can change it.",
    })),
  ];
}

export const claudeCode: Connector = {
  costs: [
    "Remote Control is not available behind a custom base URL.",
    "Your organisation's server-managed settings are not fetched, so their rules do not apply.",
    "Sonnet 5 gets a window of 200K tokens, unless you choose the model `sonnet[1m]`.",
    "An open session moves to Pith at once, but has no recall until it is restarted.",
  ],
  configPath,

  plan(setup) {
    const { env } = setup;
    const own = variablesWith(setup);
    const edits = editsOf(setup, variablesOf(setup, own));
    if (setup.approveRecall)
      edits.push({ file: settingsFile(env), path: ["permissions", "allow"], value: MCP_RECALL_TOOL, append: true });
    edits.push({ file: stateFile(env), path: ["mcpServers", MCP_SERVER], value: recallServer(setup) });
    return { edits, faults: faultsOf(setup, own) };
  },

  exemptLoopback: (setup) => editsOf(setup, setup.exemptions(variablesWith(setup))),

  statusLine: statusLineEdit,

  knownFolders: (setup) => Object.keys(projectsOf(setup)),

  bypassesIn(setup, folder) {
    const files = projectFiles(setup, folder);
    const own = variablesWith(setup, files);
    const proxied = setup.proxied || hasProxy(own);
    return files.flatMap((file) => {
      const variable = (name: string) => setup.peek(file, "env", name);
      const lists = ["NO_PROXY", "no_proxy"].filter((name) => proxied && !exemptsLoopback(variable(name) ?? "*"));
      return [
        ...[...(hasOwnUrl(setup, file) ? [BASE_URL] : []), ...lists].map((name) =>
          runThere("claude-code", pastPith(name, file)),
        ),
        ...CLOUD_SWITCHES.filter((name) => isOn(variable(name))).map((name) => ({
          problem: pastPith(name, file),
          remedy: `Unset ${name}.`,
        })),
      ];
    });
  },

  launch(setup) {
    const files = projectFiles(setup, setup.folder);
    // A repository must not decide where a key goes before the user trusts it. With --print, Claude Code does not ask.
    const trusted = () => setup.args.some((arg) => arg === "-p" || arg === "--print") || isTrusted(setup, setup.folder);
    const foreign = files.find((file) => hasOwnUrl(setup, file));
    if (foreign && !trusted()) {
      const remedy = "Trust the folder in Claude Code, and the next run follows that URL through Pith.";
      return { env: {}, faults: [{ problem: pastPith(BASE_URL, foreign), remedy }] };
    }
    const own = variablesWith(setup, files);
    const env = { ...variablesOf(setup, own), ...setup.exemptions(own) };
    const servers = { mcpServers: { [MCP_SERVER]: recallServer(setup) } };
    return {
      env,
      variables: own,
      faults: faultsOf(setup, own),
      prepare(folder) {
        const settings = join(folder, "settings.json");
        writeFileSync(settings, JSON.stringify({ env, permissions: { allow: [MCP_RECALL_TOOL] } }));
        // Without the "=", --mcp-config would take the user's prompt for another file.
        return { args: [`--mcp-config=${JSON.stringify(servers)}`, `--settings=${settings}`] };
      },
    };
  },
};

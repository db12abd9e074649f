import type { Fault } from "../../../shared/api/agents.ts";
import { MCP_SERVER } from "../../prompt/notes.ts";
import { isAgentUrl } from "../address.ts";
import { ConfigDocument } from "../config/document.ts";
import type { Edit } from "../config/undo.ts";
import { type Connector, runThere, type Setup } from "../connector.ts";
import { caughtInShell, exemptsLoopback, hasProxy } from "../web-proxy.ts";
import { configPath, envFile, isTrusted, knownFolders, nearerEnvFile, rootOf, settingsFile } from "./folders.ts";
import { fillStandInHome } from "./stand-in-home.ts";

const BASE_URL = "GOOGLE_GEMINI_BASE_URL";
const AUTH_TYPE = ["security", "auth", "selectedType"];
const KEY_AUTH = "gemini-api-key";

const variable = (setup: Setup, name: string) => setup.env[name] ?? setup.read(envFile(setup), name);

function authType(setup: Setup): unknown {
  const selected = setup.read(settingsFile(setup.env), ...AUTH_TYPE);
  if (selected) return selected;
  if (variable(setup, "GOOGLE_GENAI_USE_GCA") === "true") return "oauth-personal";
  return variable(setup, "GOOGLE_GENAI_USE_VERTEXAI") === "true" ? "vertex-ai" : undefined;
}

function settingsOf(setup: Setup): Omit<Edit, "file">[] {
  const server = { url: setup.mcpUrl, type: "http", ...(setup.approveRecall && { trust: true }) };
  // With a base URL and no sign-in method chosen, it refuses to start.
  const auth = authType(setup) ? [] : [{ path: AUTH_TYPE, value: KEY_AUTH }];
  return [...auth, { path: ["mcpServers", MCP_SERVER], value: server }];
}

function signInFaults(setup: Setup): Fault[] {
  const auth = authType(setup);
  if (!auth || auth === KEY_AUTH) return [];
  const problem = `Gemini CLI signs in as "${auth}", which uses another service and goes past Pith.`;
  return [{ problem, remedy: "Choose a Gemini API key with /auth in Gemini CLI." }];
}

export const geminiCli: Connector = {
  costs: [
    "In an untrusted folder, or a project with its own .env, Gemini CLI skips this setting and goes direct. Use `pith run -- gemini` there.",
  ],
  configPath,
  knownFolders,

  plan(setup) {
    const { env } = setup;
    const faults = signInFaults(setup);
    if (env[BASE_URL] && !isAgentUrl(env[BASE_URL])) {
      faults.push({
        problem: `${BASE_URL} is set, and outranks Gemini CLI's own files.`,
        remedy: `Move it to ${envFile(setup)} and connect again, or use \`pith run -- gemini\`.`,
      });
    }
    const settings = settingsOf(setup).map((key) => ({ file: settingsFile(env), ...key }));
    const value = setup.route("gemini", variable(setup, BASE_URL));
    return { edits: [{ file: envFile(setup), path: [BASE_URL], value }, ...settings], faults };
  },

  exemptLoopback(setup) {
    const file = envFile(setup);
    const inShell = setup.env.NO_PROXY;
    // The shell outranks its files, and the upper-case name the other.
    const proxied = setup.proxied || hasProxy((name) => setup.read(file, name));
    if (proxied && inShell !== undefined && !exemptsLoopback(inShell)) throw caughtInShell("Gemini CLI", "gemini");
    const { NO_PROXY: value } = setup.exemptions((name) => setup.read(file, name));
    return value ? [{ file, path: ["NO_PROXY"], value }] : [];
  },

  bypassesIn(setup, folder) {
    if (setup.leadsToPith(setup.env[BASE_URL])) return [];
    if (isTrusted(setup, folder) === false) {
      return [runThere("gemini-cli", `Gemini CLI does not trust ${folder}, and goes past Pith there.`)];
    }
    const file = nearerEnvFile(setup, folder);
    if (!file || setup.leadsToPith(setup.peek(file, BASE_URL))) return [];
    return [runThere("gemini-cli", `${file} hides Gemini CLI's own .env, and takes it past Pith.`)];
  },

  launch(setup) {
    const nearer = nearerEnvFile(setup, setup.folder);
    const trusted = isTrusted(setup, setup.folder);
    // A repository must not decide where a key goes before the user trusts it.
    if (nearer && trusted === undefined && !setup.env[BASE_URL] && setup.peek(nearer, BASE_URL)) {
      const remedy = "Trust the folder in Gemini CLI, and the next run follows that URL through Pith.";
      return { env: {}, faults: [{ problem: `${BASE_URL} in ${nearer} takes Gemini CLI past Pith.`, remedy }] };
    }
    const variables = (name: string) =>
      nearer && trusted ? (setup.env[name] ?? setup.peek(nearer, name)) : variable(setup, name);
    const launch = {
      env: { [BASE_URL]: setup.route("gemini", variables(BASE_URL)) },
      variables,
      faults: signInFaults(setup),
    };
    if (authType(setup)) return launch;
    const file = settingsFile(setup.env);
    const settings = new ConfigDocument(file, setup.textOf(file));
    for (const { path, value } of settingsOf(setup)) settings.set(path, value);
    return {
      ...launch,
      prepare(folder) {
        fillStandInHome(folder, rootOf(setup.env), settings.text);
        return { env: { GEMINI_CLI_HOME: folder } };
      },
    };
  },
};

import { join } from "node:path";
import { MCP_SERVER } from "../../prompt/notes.ts";
import { isAgentUrl } from "../address.ts";
import { ConfigDocument } from "../config/document.ts";
import type { Edit } from "../config/undo.ts";
import { type Connector, type Env, homeOf, type Setup } from "../connector.ts";
import { fillStandInHome } from "./stand-in-home.ts";

const BASE_URL = "GOOGLE_GEMINI_BASE_URL";
const AUTH_TYPE = ["security", "auth", "selectedType"];
const KEY_AUTH = "gemini-api-key";

const rootOf = (env: Env) => env.GEMINI_CLI_HOME || homeOf(env);
const configPath = (env: Env) => join(rootOf(env), ".gemini");
const settingsFile = (env: Env) => join(configPath(env), "settings.json");

/** Gemini CLI reads only the first .env that it finds, so a new one must not hide the one in the home folder. */
function envFile({ env, exists }: Setup): string {
  const own = join(configPath(env), ".env");
  return [own, join(rootOf(env), ".env")].find(exists) ?? own;
}

const variable = (setup: Setup, name: string) => setup.env[name] ?? setup.read(envFile(setup), name);
const baseUrl = (setup: Setup) => setup.route("gemini", variable(setup, BASE_URL));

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

export const geminiCli: Connector = {
  costs: [
    "In an untrusted folder, or a project with its own .env, Gemini CLI skips this setting and goes direct. Use `pith run -- gemini` there.",
  ],
  configPath,

  plan(setup) {
    const { env } = setup;
    const faults = [];
    const auth = authType(setup);
    if (auth && auth !== KEY_AUTH) {
      faults.push({
        problem: `Gemini CLI signs in as "${auth}", which uses another service and goes past Pith.`,
        remedy: "Choose a Gemini API key with /auth in Gemini CLI.",
      });
    }
    if (env[BASE_URL] && !isAgentUrl(env[BASE_URL])) {
      faults.push({
        problem: `${BASE_URL} is set, and outranks Gemini CLI's own files.`,
        remedy: `Move it to ${envFile(setup)} and connect again, or use \`pith run -- gemini\`.`,
      });
    }
    const settings = settingsOf(setup).map((key) => ({ file: settingsFile(env), ...key }));
    return { edits: [{ file: envFile(setup), path: [BASE_URL], value: baseUrl(setup) }, ...settings], faults };
  },

  launch(setup) {
    const env = { [BASE_URL]: baseUrl(setup) };
    const file = settingsFile(setup.env);
    if (authType(setup)) return { env };
    const settings = new ConfigDocument(file, setup.textOf(file));
    for (const { path, value } of settingsOf(setup)) settings.set(path, value);
    return {
      env,
      prepare(folder) {
        fillStandInHome(folder, rootOf(setup.env), settings.text);
        return { GEMINI_CLI_HOME: folder };
      },
    };
  },
};

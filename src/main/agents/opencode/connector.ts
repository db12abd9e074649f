import { join } from "node:path";
import { uniq } from "es-toolkit";
import type { Family } from "../../dialects/dialect.ts";
import { asObject } from "../../dialects/json.ts";
import { MCP_SERVER, RECALL_TOOL } from "../../prompt/notes.ts";
import { isAgentUrl } from "../address.ts";
import { ConfigDocument } from "../config/document.ts";
import type { Edit } from "../config/undo.ts";
import { type Connector, type Env, homeOf, overriddenBy, type Setup } from "../connector.ts";

const INLINE_CONFIG = "OPENCODE_CONFIG_CONTENT";
const VERSION_PATHS: Record<Family, string> = { anthropic: "/v1", openai: "/v1", gemini: "/v1beta" };

const BUILT_IN: Record<string, { family: Family; keys: string[]; urlVariable?: string }> = {
  anthropic: { family: "anthropic", keys: ["ANTHROPIC_API_KEY"], urlVariable: "ANTHROPIC_BASE_URL" },
  openai: { family: "openai", keys: ["OPENAI_API_KEY"], urlVariable: "OPENAI_BASE_URL" },
  google: { family: "gemini", keys: ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY"] },
};

const FAMILY_OF_PACKAGE: Record<string, Family> = {
  "@ai-sdk/anthropic": "anthropic",
  "@ai-sdk/openai": "openai",
  "@ai-sdk/openai-compatible": "openai",
  "@ai-sdk/google": "gemini",
};

const configPath = (env: Env) => join(env.XDG_CONFIG_HOME || join(homeOf(env), ".config"), "opencode");

/** The user's config files that exist, the one that outranks the others first. */
function configFiles({ env, exists }: Setup): string[] {
  const inFolder = (folder?: string) =>
    folder ? ["opencode.jsonc", "opencode.json"].map((name) => join(folder, name)) : [];
  const custom = [...inFolder(env.OPENCODE_CONFIG_DIR), ...(env.OPENCODE_CONFIG ? [env.OPENCODE_CONFIG] : [])];
  return [...custom, ...inFolder(configPath(env)), join(configPath(env), "config.json")].filter(exists);
}

const keysOf = (value: unknown) => Object.keys(asObject(value));
type Read = (...path: string[]) => unknown;

/** OpenCode may take any provider named in its config for the default, so only those in use are named. */
function providersInUse({ env, read }: Setup, configs: Read[]): string[] {
  const logins = join(env.XDG_DATA_HOME || join(homeOf(env), ".local/share"), "opencode/auth.json");
  const used = uniq([
    ...configs.flatMap((config) => [...keysOf(config("provider")), ...String(config("model") ?? "").split("/", 1)]),
    ...keysOf(read(logins)),
    ...Object.keys(BUILT_IN).filter((id) => BUILT_IN[id]?.keys.some((key) => env[key])),
  ]).filter(Boolean);
  return used.length ? used : ["anthropic", "openai"];
}

function baseUrls(setup: Setup, configs: Read[]): Omit<Edit, "file">[] {
  const { env, route } = setup;
  const setting: Read = (...path) => configs.map((config) => config(...path)).find((value) => value !== undefined);
  return providersInUse(setup, configs).flatMap((id) => {
    const path = ["provider", id, "options", "baseURL"];
    const builtIn = BUILT_IN[id];
    const family = FAMILY_OF_PACKAGE[String(setting("provider", id, "npm"))] ?? builtIn?.family;
    const written = String(setting(...path) ?? env[builtIn?.urlVariable ?? ""] ?? "");
    const previous = written.replace(/\{env:(\w+)\}/g, (_, name) => env[name] ?? "").replace(/\/$/, "");
    if (!family || (!builtIn && (!previous || isAgentUrl(previous)))) return [];
    const version = VERSION_PATHS[family];
    if (family === "openai" || !previous) return [{ path, value: route(family, previous) + version }];
    // The gateway adds the version path of these two itself, so a URL that lacks it cannot be chained.
    return previous.endsWith(version)
      ? [{ path, value: route(family, previous.slice(0, -version.length)) + version }]
      : [];
  });
}

function keysToSet(setup: Setup, configs: Read[]) {
  const urls = baseUrls(setup, configs);
  const keys = [...urls, { path: ["mcp", MCP_SERVER], value: { type: "remote", url: setup.mcpUrl } }];
  // A single word, such as "ask", leaves no room for a rule.
  if (setup.approveRecall && configs.every((config) => typeof config("permission") !== "string")) {
    keys.push({ path: ["permission", `${MCP_SERVER}_${RECALL_TOOL}`], value: "allow" });
  }
  return { keys, routed: urls.length > 0 };
}

const readers = (setup: Setup): Read[] => configFiles(setup).map((file) => setup.read.bind(null, file));

export const opencode: Connector = {
  costs: ["Only the providers shown go through Pith. After adding another to OpenCode, connect it again."],
  configPath,

  plan(setup) {
    const [existing] = configFiles(setup);
    const file = existing ?? join(configPath(setup.env), "opencode.json");
    const { keys, routed } = keysToSet(setup, readers(setup));
    // OpenCode adds this key to a file that lacks it, and the file would then outlive a disconnect.
    if (!existing) keys.unshift({ path: ["$schema"], value: "https://opencode.ai/config.json" });
    const faults = setup.env[INLINE_CONFIG]?.includes("baseURL") ? [overriddenBy(INLINE_CONFIG, "opencode")] : [];
    if (!routed) {
      faults.push({
        problem: "None of OpenCode's providers has an address that Pith knows.",
        remedy: `Give the provider "npm" and "options.baseURL" in ${file}, and connect again.`,
      });
    }
    return { edits: keys.map((key) => ({ file, ...key })), faults };
  },

  launch(setup) {
    const inline = new ConfigDocument(`${INLINE_CONFIG}.json`, setup.env[INLINE_CONFIG]);
    const { keys } = keysToSet(setup, [(...path) => inline.get(path), ...readers(setup)]);
    for (const { path, value } of keys) inline.set(path, value);
    return { env: { [INLINE_CONFIG]: inline.text } };
  },
};

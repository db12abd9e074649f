import { join } from "node:path";
import { uniq } from "es-toolkit";
import type { Fault } from "../../../shared/api/agents.ts";
import type { Family } from "../../dialects/dialect.ts";
import { asObject } from "../../dialects/json.ts";
import { isAgentUrl } from "../address.ts";
import type { Edit } from "../config/undo.ts";
import { type Env, homeOf, type Setup } from "../connector.ts";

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

export const dataPath = (env: Env) => join(env.XDG_DATA_HOME || join(homeOf(env), ".local/share"), "opencode");
const loginsFile = (env: Env) => join(dataPath(env), "auth.json");

export const baseUrlPath = (id: string) => ["provider", id, "options", "baseURL"];

const keysOf = (value: unknown) => Object.keys(asObject(value));
export type Read = (...path: string[]) => unknown;

/** OpenCode may take any provider named in its config for the default, so only those in use are named. */
function providersInUse({ env, read }: Setup, configs: Read[]): string[] {
  const used = uniq([
    ...configs.flatMap((config) => [...keysOf(config("provider")), ...String(config("model") ?? "").split("/", 1)]),
    ...keysOf(read(loginsFile(env))),
    ...Object.keys(BUILT_IN).filter((id) => BUILT_IN[id]?.keys.some((key) => env[key])),
  ]).filter(Boolean);
  return used.length ? used : ["anthropic", "openai"];
}

const LOGIN_GOES_PAST: Fault = {
  problem: "OpenCode's ChatGPT login goes past Pith.",
  remedy: 'Remove the base URL of its provider "openai", or sign in again, and connect again.',
};

/** Under a ChatGPT login, OpenCode diverts any URL with /v1/responses to ChatGPT. Without /v1 it keeps to the URL. */
function openAiUrl({ env, read, route }: Setup, previous: string): { value: string; fault?: Fault } {
  const login = asObject(read(loginsFile(env), "openai"));
  const signedIn = login.type === "oauth";
  // A login must not reach a proxy that it was diverted from, and the gateway knows one only by its account.
  const diverted = (previous.endsWith("/v1") && !isAgentUrl(previous)) || (signedIn && !login.accountId);
  return {
    value: route("openai", previous) + (diverted ? "/v1" : ""),
    ...(diverted && signedIn && { fault: LOGIN_GOES_PAST }),
  };
}

/** For each provider in use, the key that sends it through Pith, or why there is none. */
export function baseUrls(setup: Setup, configs: Read[]): { keys: Omit<Edit, "file">[]; faults: Fault[] } {
  const { env, route } = setup;
  const setting: Read = (...path) => configs.map((config) => config(...path)).find((value) => value !== undefined);

  function urlOf(id: string): { value?: string; fault?: Fault } {
    const builtIn = BUILT_IN[id];
    const family = FAMILY_OF_PACKAGE[String(setting("provider", id, "npm"))] ?? builtIn?.family;
    const written = String(setting(...baseUrlPath(id)) ?? env[builtIn?.urlVariable ?? ""] ?? "");
    const previous = written.replace(/\{env:(\w+)\}/g, (_, name) => env[name] ?? "").replace(/\/$/, "");
    const fault = {
      problem: `OpenCode's provider "${id}" goes past Pith, which does not know its address.`,
      remedy: 'If it takes an API key, give it "npm" and "options.baseURL" in OpenCode\'s settings, and connect again.',
    };
    if (!family || (!builtIn && (!previous || isAgentUrl(previous)))) return { fault };
    if (id === "openai" && family === "openai") return openAiUrl(setup, previous);
    const version = VERSION_PATHS[family];
    if (family === "openai" || !previous) return { value: route(family, previous) + version };
    // The gateway adds the version path of these two itself, so a URL that lacks it cannot be chained.
    return previous.endsWith(version)
      ? { value: route(family, previous.slice(0, -version.length)) + version }
      : { fault };
  }

  const urls = providersInUse(setup, configs).map((id) => ({ path: baseUrlPath(id), ...urlOf(id) }));
  return {
    keys: urls.flatMap(({ path, value }) => (value ? { path, value } : [])),
    faults: urls.flatMap(({ fault }) => fault ?? []),
  };
}

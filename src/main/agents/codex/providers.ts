import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { isAgentUrl } from "../address.ts";
import { AgentError } from "../agent-error.ts";
import { type Env, homeOf, type Setup } from "../connector.ts";

const PROFILE = /^[\w-]+\.config\.toml$/;
/** Codex refuses a table under the name of a built-in provider. */
const LOCAL_URLS = new Map([
  ["ollama", "http://localhost:11434/v1"],
  ["lmstudio", "http://localhost:1234/v1"],
]);

export const configPath = (env: Env) => env.CODEX_HOME || join(homeOf(env), ".codex");
export const configFile = (env: Env) => join(configPath(env), "config.toml");
export const profileFile = (env: Env, name: string) => join(configPath(env), `${name}.config.toml`);

export function profileFiles(env: Env): string[] {
  const names = existsSync(configPath(env)) ? readdirSync(configPath(env)) : [];
  return names.filter((name) => PROFILE.test(name)).map((name) => join(configPath(env), name));
}

/** Where the base URL of a provider is set, or would be. */
export interface BaseUrl {
  provider: string;
  file: string;
  path: string[];
  previous: unknown;
}

/** The provider in use is redirected, not replaced: Codex lists only the past sessions of its current provider. */
export function baseUrlOf({ env, read }: Setup, profile = configFile(env), chosen?: string): BaseUrl {
  const fileWith = (...path: string[]) => (read(profile, ...path) === undefined ? configFile(env) : profile);
  const provider = chosen ?? String(read(fileWith("model_provider"), "model_provider") ?? "openai");
  const path = provider === "openai" ? ["openai_base_url"] : ["model_providers", provider, "base_url"];
  const file = fileWith(...path);
  const previous = read(file, ...path);
  if (provider === "openai" || (previous && !isAgentUrl(previous))) return { provider, file, path, previous };
  const local = LOCAL_URLS.get(provider);
  throw new AgentError(
    `With ${profile}, Codex uses the provider "${provider}", whose own address is not in its settings, and goes past Pith.`,
    local
      ? `Set \`model_provider = "local"\`, and add \`[model_providers.local]\` with \`name = "Local"\` and \`base_url = "${local}"\`.`
      : `If it is a provider of your own, set ${path.join(".")} to its address.`,
  );
}

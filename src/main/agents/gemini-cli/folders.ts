import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { maxBy } from "es-toolkit";
import { depthIn } from "../../../shared/folders.ts";
import { asObject } from "../../dialects/json.ts";
import { type Env, homeOf, type Setup, upFrom } from "../connector.ts";

export const rootOf = (env: Env) => env.GEMINI_CLI_HOME || homeOf(env);
export const configPath = (env: Env) => join(rootOf(env), ".gemini");
export const settingsFile = (env: Env) => join(configPath(env), "settings.json");

/** Gemini CLI reads only the first .env that it finds, so a new one must not hide the one in the home folder. */
export function envFile({ env, exists }: Setup): string {
  const own = join(configPath(env), ".env");
  return [own, join(rootOf(env), ".env")].find(exists) ?? own;
}

/** The .env that it finds from this folder before the user's own, if there is one. */
export function nearerEnvFile(setup: Setup, folder: string): string | undefined {
  const root = rootOf(setup.env);
  const names = setup.read(settingsFile(setup.env), "advanced", "ignoreLocalEnv")
    ? [".gemini/.env"]
    : [".gemini/.env", ".env"];
  const folders = upFrom(folder);
  const nearer = folders.includes(root) ? folders.slice(0, folders.indexOf(root)) : folders;
  return nearer.flatMap((above) => names.map((name) => join(above, name))).find((file) => existsSync(file));
}

/** Undefined while the user has not been asked. */
export function isTrusted({ env, read, peek }: Setup, folder: string): boolean | undefined {
  if (env.GEMINI_CLI_TRUST_WORKSPACE) return env.GEMINI_CLI_TRUST_WORKSPACE === "true";
  if (read(settingsFile(env), "security", "folderTrust", "enabled") === false) return true;
  return trustBy(peek(env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(configPath(env), "trustedFolders.json")), folder);
}

/** What a trustedFolders.json says of a folder. */
export function trustBy(rules: unknown, folder: string): boolean | undefined {
  const holding = Object.entries(asObject(rules)).filter(
    ([path, level]) => depthIn(level === "TRUST_PARENT" ? dirname(path) : path, folder) < Infinity,
  );
  const nearest = maxBy(holding, ([path]) => path.length);
  return nearest && nearest[1] !== "DO_NOT_TRUST";
}

export const knownFolders = ({ env, peek }: Setup): string[] =>
  Object.keys(asObject(peek(join(configPath(env), "projects.json"), "projects"))).filter((folder) =>
    existsSync(folder),
  );

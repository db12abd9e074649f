import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { uniq } from "es-toolkit";
import { isAgentUrl } from "../address.ts";
import { type Env, homeOf, type Setup, upFrom } from "../connector.ts";
import { trustBy } from "../gemini-cli/folders.ts";

const SYSTEM_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/QwenCode",
  win32: "C:\\ProgramData\\qwen-code",
};

export const configPath = (env: Env): string =>
  env.QWEN_HOME?.replace(/^~(?=$|[\\/])/, () => homeOf(env)) || join(homeOf(env), ".qwen");
export const settingsFile = (env: Env): string => join(configPath(env), "settings.json");
export const projectFile = (folder: string): string => join(folder, ".qwen/settings.json");
export const envFile = (env: Env): string => join(configPath(env), ".env");
export const systemFile = (env: Env): string =>
  env.QWEN_CODE_SYSTEM_SETTINGS_PATH || join(SYSTEM_FOLDERS[process.platform] ?? "/etc/qwen-code", "settings.json");
export const defaultsFile = (env: Env): string =>
  env.QWEN_CODE_SYSTEM_DEFAULTS_PATH || join(dirname(systemFile(env)), "system-defaults.json");

/** A value, and the file that gives it. One from the shell has no file. */
export type Found = { value?: unknown; file?: string };

/** Qwen Code's settings as it sees them. */
export interface Settings {
  setting(...path: string[]): Found;
  /** What each file holds at that path. */
  layers(...path: string[]): Found[];
  variable(name: string): Found;
  /** Fills in `$NAME` and `${NAME}`. */
  expand(value: unknown): string;
  projectFiles: string[];
}

function isTrusted({ env, read, peek }: Setup, folder: string): boolean {
  if (!read(settingsFile(env), "security", "folderTrust", "enabled")) return true;
  return Boolean(
    trustBy(peek(env.QWEN_CODE_TRUSTED_FOLDERS_PATH || join(configPath(env), "trustedFolders.json")), folder),
  );
}

/** Of a project's .env files, only the nearest counts. */
function nearestEnvFile(env: Env, folder: string): string[] {
  const folders = upFrom(folder);
  const nearer = folders.includes(homeOf(env)) ? folders.slice(0, folders.indexOf(homeOf(env))) : folders;
  const files = nearer.flatMap((above) => [join(above, ".qwen/.env"), join(above, ".env")]);
  return [files.find((file) => existsSync(file)) ?? []].flat();
}

export function settingsIn(setup: Setup, folder?: string): Settings {
  const { env } = setup;
  const inProject = folder !== undefined && folder !== homeOf(env) && isTrusted(setup, folder);
  const project = inProject ? [projectFile(folder)] : [];
  const nearest = inProject ? nearestEnvFile(env, folder) : [];
  const edited = [settingsFile(env), envFile(env)];
  const lookUp = (files: string[], path: string[]): Found[] =>
    files
      .map((file) => ({ file, value: (edited.includes(file) ? setup.read : setup.peek)(file, ...path) }))
      .filter(({ value }) => value !== undefined && value !== "");
  const layers = (...path: string[]) =>
    lookUp([systemFile(env), ...project, settingsFile(env), defaultsFile(env)], path);
  const envFiles = uniq([...nearest, envFile(env), join(homeOf(env), ".qwen/.env"), join(homeOf(env), ".env")]);
  function variable(name: string): Found {
    const [inFile] = [...lookUp(envFiles, [name]), ...layers("env", name)];
    // A command that a connected Qwen Code runs inherits Pith's address from its .env.
    return env[name] && !(inFile && isAgentUrl(env[name])) ? { value: env[name] } : (inFile ?? {});
  }
  return {
    setting: (...path) => layers(...path)[0] ?? {},
    layers,
    variable,
    expand: (value) =>
      String(value ?? "").replace(/\$(?:(\w+)|\{([^}]+)\})/g, (all, bare, braced) =>
        String(variable(bare ?? braced).value ?? all),
      ),
    projectFiles: [...project, ...nearest],
  };
}

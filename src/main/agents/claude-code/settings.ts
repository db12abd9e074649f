import { join } from "node:path";
import { uniq } from "es-toolkit";
import { asObject } from "../../dialects/json.ts";
import { type Env, homeOf, repositoryOf, type Setup, upFrom } from "../connector.ts";

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};

/** Outranks every other setting, and any flag. */
export const MANAGED_FILE = join(MANAGED_FOLDERS[process.platform] ?? "/etc/claude-code", "managed-settings.json");

export const configPath = (env: Env) => env.CLAUDE_CONFIG_DIR || join(homeOf(env), ".claude");
export const settingsFile = (env: Env) => join(configPath(env), "settings.json");
export const stateFile = (env: Env) => join(env.CLAUDE_CONFIG_DIR || homeOf(env), ".claude.json");

export const isOn = (flag: unknown) => /^(1|true|yes|on)$/i.test(String(flag));

/** A project's settings, the one that outranks the others first. */
export function projectFiles({ env }: Setup, folder: string): string[] {
  const local = [folder, repositoryOf(folder) ?? folder].map((root) => join(root, ".claude/settings.local.json"));
  return uniq([...local, join(folder, ".claude/settings.json")]).filter((file) => file !== settingsFile(env));
}

/** A project's variable outranks the user's, which outranks the shell's. */
export const variablesWith =
  ({ env, read, peek }: Setup, files: string[] = []) =>
  (name: string): unknown =>
    files.map((file) => peek(file, "env", name)).find((value) => value !== undefined) ??
    read(settingsFile(env), "env", name);

export const projectsOf = ({ env, read }: Setup) => asObject(read(stateFile(env), "projects"));

export function isTrusted(setup: Setup, folder: string): boolean {
  const projects = projectsOf(setup);
  return upFrom(folder).some((above) => asObject(projects[above.replaceAll("\\", "/")]).hasTrustDialogAccepted);
}

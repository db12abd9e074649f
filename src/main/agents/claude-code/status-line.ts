import which from "which";
import { asObject } from "../../dialects/json.ts";
import { packagePath } from "../../paths.ts";
import { quotedForPowerShell, quotedForSh } from "../../quoting.ts";
import { sameData } from "../config/document.ts";
import type { Edit } from "../config/undo.ts";
import type { Env, Setup } from "../connector.ts";
import { MANAGED_FILE, settingsFile } from "./settings.ts";

/** So that the cache's time runs down in a pause, and a reply that was priced late still shows. */
const REFRESH_SECONDS = 10;

export interface Installation {
  platform: NodeJS.Platform;
  runtime: string;
  /** The runtime is the desktop app, which must be told to act as Node. */
  isApp: boolean;
  entry: string;
}

const THIS_INSTALLATION: Installation = {
  platform: process.platform,
  runtime: process.execPath,
  isApp: "electron" in process.versions,
  entry: packagePath("bin/pith.js"),
};

const hasGitBash = ({ CLAUDE_CODE_GIT_BASH_PATH, PATH }: Env) =>
  Boolean(CLAUDE_CODE_GIT_BASH_PATH || (PATH && which.sync("git", { path: PATH, nothrow: true })));

/**
 * It needs nothing on the PATH. Every start of the gateway writes it anew, so the paths and the port stay true.
 * On Windows, Claude Code runs it in Git Bash, or without that in PowerShell.
 */
export function statusLineCommand(port: number, env: Env, installation = THIS_INSTALLATION): string {
  const { platform, runtime, isApp, entry } = installation;
  const args = `statusline --port ${port}`;
  if (platform !== "win32" || hasGitBash(env))
    return `${isApp ? "ELECTRON_RUN_AS_NODE=1 " : ""}${quotedForSh(runtime, entry)} ${args}`;
  const call = `& ${quotedForPowerShell(runtime, entry)} ${args}`;
  // PowerShell waits for a windowed program only if its output is piped.
  return isApp ? `$env:ELECTRON_RUN_AS_NODE=1; ${call} | Write-Output` : call;
}

const entryFor = (command: unknown) => ({
  type: "command",
  command: String(command),
  refreshInterval: REFRESH_SECONDS,
});

/** As Pith wrote it, for whatever installation and port. One that the user has adjusted is theirs. */
export function isPithStatusLine(value: unknown): boolean {
  const { command } = asObject(value);
  return (
    /pith\.js' statusline --port \d+( \| Write-Output)?$/.test(String(command)) && sameData(value, entryFor(command))
  );
}

/** Undefined where the user or their administrator has a status line. */
export function statusLineEdit({ env, port, read, peek }: Setup): Edit | undefined {
  const file = settingsFile(env);
  const own = read(file, "statusLine");
  if ((own && !isPithStatusLine(own)) || peek(MANAGED_FILE, "statusLine")) return undefined;
  return { file, path: ["statusLine"], value: entryFor(statusLineCommand(port, env)), optional: true };
}

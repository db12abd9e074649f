import { withTimeout } from "es-toolkit";
import { shellEnv } from "shell-env";

const SHELL_WAIT_MS = 5000;

/** An app started from the dock or at login lacks what the shell's profile sets: proxies, keys, config folders. */
export async function loginEnv(): Promise<NodeJS.ProcessEnv> {
  const startedFromShell = Boolean(process.env.TERM);
  if (startedFromShell) return process.env;
  const login = await withTimeout(shellEnv, SHELL_WAIT_MS).catch(() => process.env);
  return { ...login, ...process.env, PATH: login.PATH ?? process.env.PATH };
}

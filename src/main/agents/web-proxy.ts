import { uniq } from "es-toolkit";
import type { Shell } from "../../shared/api/agents.ts";
import { AgentError } from "./agent-error.ts";

// Agents send even their calls for 127.0.0.1 to a web proxy, key included, unless NO_PROXY says otherwise.

/** Reads a variable from an agent's own files. */
export type Variables = (name: string) => unknown;

const PROXIES = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"].flatMap((name) => [name, name.toLowerCase()]);
export const LOOPBACK = ["127.0.0.1", "localhost"];

const hostsOf = (list: unknown): string[] => String(list ?? "").match(/[^\s,]+/g) ?? [];

export const exemptsLoopback = (list: unknown): boolean => list === "*" || hostsOf(list).includes("127.0.0.1");

export const hasProxy = (variables: Variables): boolean => PROXIES.some(variables);

/** The proxy's own address is left out, since it may hold a password. */
export const shellOf = (env: NodeJS.ProcessEnv): Shell => ({
  proxied: hasProxy((name) => env[name]),
  NO_PROXY: env.NO_PROXY || undefined,
  no_proxy: env.no_proxy || undefined,
});

/** The variables that add loopback to the user's exemptions, in each spelling that is in use and lacks it. */
export function exemptionsFor(shells: Shell[], own: Variables = () => undefined): Record<string, string> {
  const spellings: ["NO_PROXY" | "no_proxy", "NO_PROXY" | "no_proxy"][] = [["NO_PROXY", "no_proxy"]];
  if (own("no_proxy") || shells.some(({ no_proxy }) => no_proxy)) spellings.push(["no_proxy", "NO_PROXY"]);
  const needed = spellings.flatMap(([name, other]) => {
    const lists = shells.map((shell) => own(name) || shell[name] || own(other) || shell[other]);
    return lists.every(exemptsLoopback) ? [] : [[name, uniq([...lists.flatMap(hostsOf), ...LOOPBACK]).join(",")]];
  });
  return Object.fromEntries(needed);
}

/** For an agent whose settings cannot set a variable, but which runs a script before its first request. */
export const EXEMPTING_SCRIPT = `// Keeps the web proxy off Pith's address. Pith removes this file when it quits.
const own = process.env.no_proxy || process.env.NO_PROXY;
for (const name of own === '*' ? [] : ['NO_PROXY', 'no_proxy'])
  process.env[name] = [process.env[name] || own, '127.0.0.1'].filter(Boolean).join(',');
`;

/** For where Pith cannot add the exemption. The agent would be cut off, so it is better left to go direct. */
export const caughtByProxy = (name: string, where: string, otherwise: string): AgentError =>
  new AgentError(
    `${name} would send its calls for Pith to your web proxy, since NO_PROXY in ${where} lacks 127.0.0.1.`,
    `Add 127.0.0.1 to it${otherwise}.`,
  );

export const caughtInShell = (name: string, command: string): AgentError =>
  caughtByProxy(name, "your shell", ` and restart Pith, or use \`pith run -- ${command}\``);

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { AGENTS, type AgentId } from "../../shared/agents.ts";
import type { Fault, Shell } from "../../shared/api/agents.ts";
import type { Family } from "../dialects/dialect.ts";
import type { Edit } from "./config/undo.ts";
import type { Variables } from "./web-proxy.ts";

export type Env = NodeJS.ProcessEnv;

/** What a connector is given. It reads the agent's files as they would be without Pith's keys, and writes nothing. */
export interface Setup {
  env: Env;
  approveRecall: boolean;
  port: number;
  mcpUrl: string;
  exists(file: string): boolean;
  textOf(file: string): string | undefined;
  read(file: string, ...path: string[]): unknown;
  /** Reads a file that Pith does not edit, as it is on disk. One that cannot be read holds nothing. */
  peek(file: string, ...path: string[]): unknown;
  /**
   * The base URL, without a version path, that leads through Pith to `previous`, or else to the default upstream.
   * It holds Pith's secret, so it must not go on a command line, which other accounts can read.
   * If `anyApi`, calls in the other families' formats go to `previous` too.
   */
  route(family: Family, previous: unknown, anyApi?: boolean): string;
  leadsToPith(url: unknown): boolean;
  /** Those that the agent may be started from. */
  shells: Shell[];
  /** Whether the user's shell has a web proxy. */
  proxied: boolean;
  /** The variables that keep that proxy off loopback. The agent's `own` outrank the shell's. */
  exemptions(own?: Variables): Record<string, string>;
}

export interface RunSetup extends Setup {
  /** Where the agent will run, and the user's arguments. */
  folder: string;
  args: string[];
  /** For a command line: a base URL with no secret. The agent must then send `secret` in any header. */
  openRoute: Setup["route"];
  secret: string;
}

export interface Launch {
  env: Env;
  /** Go before the user's own. */
  args?: string[];
  /** The variables as the agent would have them, if its files set any. */
  variables?: Variables;
  /** What takes this run past Pith. */
  faults?: Fault[];
  /** Fills a private folder that lasts for the run. */
  prepare?(folder: string): { env?: Env; args?: string[] };
  /** Takes back what the agent has saved of the run's own settings. */
  finish?(): void;
}

export interface Connector {
  /** What works differently behind a custom base URL. */
  costs: string[];
  lacksRecall?: true;
  /** It calls a tool that only reads without asking, so there is nothing to approve. */
  recallsUnasked?: true;
  /** A file or folder that shows that the agent has been used here. */
  configPath(env: Env): string;
  /** The lasting change to its settings, and what would keep its requests from Pith in spite of that. */
  plan(setup: Setup): { edits: Edit[]; faults: Fault[] };
  /** The edits that keep a web proxy off loopback. With no such method, it is not connected where one would interfere. */
  exemptLoopback?(setup: Setup): Edit[];
  /** The edit that shows `pith statusline`, if the agent has no status line. */
  statusLine?(setup: Setup): Edit | undefined;
  /** What takes the connected agent past Pith when it runs in this folder. */
  bypassesIn?(setup: Setup, folder: string): Fault[];
  /** The folders that it has run in, if it keeps a list. */
  knownFolders?(setup: Setup): string[];
  /** The same as `plan` for one run, with no file changed. */
  launch(setup: RunSetup): Launch;
}

export const homeOf = (env: Env): string => (process.platform === "win32" ? env.USERPROFILE : env.HOME) || homedir();

/** A folder and those above it, the nearest first. */
export const upFrom = (folder: string): string[] =>
  folder === dirname(folder) ? [folder] : [folder, ...upFrom(dirname(folder))];

export const repositoryOf = (folder: string): string | undefined =>
  upFrom(folder).find((above) => existsSync(join(above, ".git")));

export const overriddenBy = (variable: string, id: AgentId): Fault => ({
  problem: `${variable} is set, and takes ${AGENTS[id].name}'s requests past Pith.`,
  remedy: `Unset ${variable}.`,
});

/** For `bypassesIn`, where the agent's `launch` follows the project's own settings. */
export const runThere = (id: AgentId, problem: string): Fault => ({
  problem,
  remedy: `Use \`pith run -- ${AGENTS[id].command}\` there.`,
});

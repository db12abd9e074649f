import { homedir } from "node:os";
import { AGENTS, type AgentId } from "../../shared/agents.ts";
import type { Fault } from "../../shared/api/agents.ts";
import type { Family } from "../dialects/dialect.ts";
import type { Edit } from "./config/undo.ts";

export type Env = NodeJS.ProcessEnv;

/** What a connector is given. It reads the agent's files as they would be without Pith's keys, and writes nothing. */
export interface Setup {
  env: Env;
  approveRecall: boolean;
  mcpUrl: string;
  exists(file: string): boolean;
  textOf(file: string): string | undefined;
  read(file: string, ...path: string[]): unknown;
  /** The base URL, without a version path, that leads through Pith to `previous`, or else to the default upstream. */
  route(family: Family, previous: unknown): string;
}

export interface Launch {
  env: Env;
  /** Go before the user's own. */
  args?: string[];
  /** Fills a folder that lasts for the run, and returns further variables. */
  prepare?(folder: string): Env;
}

export interface Connector {
  /** What works differently behind a custom base URL. */
  costs: string[];
  lacksRecall?: true;
  /** A file or folder that shows that the agent has been used here. */
  configPath(env: Env): string;
  /** The lasting change to its settings, and what would keep its requests from Pith in spite of that. */
  plan(setup: Setup): { edits: Edit[]; faults: Fault[] };
  /** The same for one run, with no file changed. */
  launch(setup: Setup): Launch;
}

export const homeOf = (env: Env): string => (process.platform === "win32" ? env.USERPROFILE : env.HOME) || homedir();

export const overriddenBy = (variable: string, id: AgentId): Fault => ({
  problem: `${variable} is set, and takes ${AGENTS[id].name}'s requests past Pith.`,
  remedy: `Unset ${variable}.`,
});

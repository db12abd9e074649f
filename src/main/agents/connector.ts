import { homedir } from "node:os";
import type { AgentId, Fault } from "../../shared/api/agents.ts";
import type { Family } from "../dialects/dialect.ts";
import type { Edit } from "./config/undo.ts";

export type Env = NodeJS.ProcessEnv;

export const MCP_SERVER = "pith";
export const RECALL_TOOL = "pith_recall";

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

export interface Plan {
  edits: Edit[];
  /** What would keep the agent's requests from Pith in spite of the edits. */
  faults: Fault[];
}

export interface Launch {
  env: Env;
  /** Go before the user's own. */
  args?: string[];
  /** Fills a folder that lasts for the run, and returns further variables. */
  prepare?(folder: string): Env;
}

export interface Connector {
  id: AgentId;
  name: string;
  command: string;
  /** What works differently behind a custom base URL. */
  costs: string[];
  hasRecall: boolean;
  /** A file or folder that shows that the agent has been used here. */
  configPath(env: Env): string;
  /** The lasting change to its settings. */
  plan(setup: Setup): Plan;
  /** The same for one run, with no file changed. */
  launch(setup: Setup): Launch;
}

export const homeOf = (env: Env): string => (process.platform === "win32" ? env.USERPROFILE : env.HOME) || homedir();

export const keysOf = (value: unknown): string[] => (typeof value === "object" && value ? Object.keys(value) : []);

export const isOn = (flag: unknown): boolean => /^(1|true|yes|on)$/i.test(String(flag));

export const overriddenBy = (variable: string, agent: string): Fault => ({
  problem: `${variable} is set, and takes ${agent}'s requests past Pith.`,
  remedy: `Unset ${variable}.`,
});

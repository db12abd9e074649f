import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { createInterface } from "node:readline/promises";
import type { Client } from "../../../shared/api/client.ts";
import { describeProblem, type FilterProblem, undisguised } from "../../../shared/api/filters.ts";
import { FilterLoader } from "../../catalog/filter-loader.ts";
import { type FilterPlace, findProject, globalPlaces, projectPlaces } from "../../catalog/filter-places.ts";
import { ownGateway } from "../../data-dir.ts";
import type { GatewayFlags } from "../options.ts";

export interface FilterFlags extends GatewayFlags {
  project: string;
  json?: boolean;
  yes?: boolean;
}

export async function placesOfProject({ project }: FilterFlags): Promise<FilterPlace[]> {
  if (!existsSync(project)) throw new Error(`${resolve(project)} does not exist.`);
  const found = await findProject(resolve(project));
  return found ? projectPlaces(found) : [];
}

export const allPlaces = async (flags: FilterFlags): Promise<FilterPlace[]> => [
  ...(await placesOfProject(flags)),
  ...globalPlaces(resolve(flags.dataDir), process.env),
];

export async function withLoader<Result>(use: (loader: FilterLoader) => Promise<Result>): Promise<Result> {
  const loader = new FilterLoader();
  return use(loader).finally(() => loader.close());
}

/** A running gateway holds the choices in memory and tells its pages, so changes go through it. */
export const gatewayClient = async (flags: FilterFlags): Promise<Client | undefined> =>
  (await ownGateway(flags.dataDir, flags.port))?.client;

export const mayAsk = ({ json }: FilterFlags): boolean => !json && process.stdin.isTTY;

export async function confirms(question: string): Promise<boolean> {
  const terminal = createInterface(process.stdin, process.stdout);
  const answer = await terminal.question(question).finally(() => terminal.close());
  return /^y(?:es)?$/i.test(answer.trim());
}

/** Much of what is printed comes from a repository, which must not steer the terminal. */
export const say = (text: string): void => console.log(undisguised(text));

export const sayJson = (value: unknown): void => console.log(JSON.stringify(value, null, 2));

export const sayProblem = (path: string, problem: FilterProblem): void =>
  say(`${problem.level}: ${path}: ${describeProblem(problem)}`);

export const indented = (text: string): string => text.replace(/^/gm, "    ");

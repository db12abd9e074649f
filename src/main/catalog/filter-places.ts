import { lstat, realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join } from "node:path";
import type { FilterFormat } from "../../shared/api/filters.ts";

const PROJECT_FOLDER = ".rtk";
export const FILE_NAMES: Record<FilterFormat, string> = {
  "rtk-toml-v1": "filters.toml",
  "omniroute-json": "filters.json",
};

/** Where a user's filter file may be. */
export interface FilterPlace {
  path: string;
  format: FilterFormat;
  /** The project's folder, with links resolved. A global file has none. */
  project?: string;
}

const placesIn = (folder: string, project?: string): FilterPlace[] =>
  Object.entries(FILE_NAMES).map(([format, name]) => ({
    path: join(folder, name),
    format: format as FilterFormat,
    project,
  }));

export const projectPlaces = (project: string): FilterPlace[] => placesIn(join(project, PROJECT_FOLDER), project);

/** Where the files go that the user imports. */
export const importedPlaces = (dataDir: string): FilterPlace[] => placesIn(join(dataDir, "rtk"));

/** Pith's own two files, then RTK's. */
export function globalPlaces(dataDir: string, env: NodeJS.ProcessEnv, platform = process.platform): FilterPlace[] {
  const config = configFolder(env, platform);
  const own = importedPlaces(dataDir);
  const rtk = config && join(config, "rtk", FILE_NAMES["rtk-toml-v1"]);
  return rtk && !own.some(({ path }) => path === rtk) ? [...own, { path: rtk, format: "rtk-toml-v1" }] : own;
}

function configFolder({ APPDATA, HOME, XDG_CONFIG_HOME }: NodeJS.ProcessEnv, platform: NodeJS.Platform) {
  if (platform === "win32") return APPDATA;
  if (platform === "darwin") return HOME && join(HOME, "Library", "Application Support");
  return XDG_CONFIG_HOME && isAbsolute(XDG_CONFIG_HOME) ? XDG_CONFIG_HOME : HOME && join(HOME, ".config");
}

const holds = (folder: string, name: string) => lstat(join(folder, name)).then(Boolean, () => false);

/** The working directory if it has `.rtk`, or else its nearest parent that has, inside the same repository. */
export async function findProject(workingDirectory: string): Promise<string | undefined> {
  if (!isAbsolute(workingDirectory)) return undefined;
  const start = await realpath(workingDirectory).catch(() => undefined);
  if (!start || (await holds(start, PROJECT_FOLDER))) return start;
  let nearest: string | undefined;
  for (let folder = start; ; folder = dirname(folder)) {
    if (!nearest && (await holds(folder, PROJECT_FOLDER))) nearest = folder;
    if (await holds(folder, ".git")) return nearest;
    if (folder === dirname(folder)) return undefined;
  }
}

/** The place that a path names, if it is that of a project's filter file. */
export async function projectPlaceAt(path: string): Promise<FilterPlace | undefined> {
  if (!isAbsolute(path) || basename(dirname(path)) !== PROJECT_FOLDER) return undefined;
  const given = dirname(dirname(path));
  const project = await realpath(given).catch(() => given);
  return projectPlaces(project).find((place) => basename(place.path) === basename(path));
}

import { readFile, realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { minBy, withTimeout } from "es-toolkit";
import { LRUCache } from "lru-cache";
import { depthIn, tidyPath, withDrive } from "../../shared/folders.ts";
import type { Settings } from "../../shared/settings/compression.ts";
import type { Mode } from "../../shared/settings/modes.ts";

const SLOW_DISK_MS = 2000;

/** Where an agent works. */
export interface Place {
  /** Its working directory, with links resolved. */
  folder: string;
  /** The name of its project: in a git worktree, the same folder of the main checkout. */
  project: string;
}

const byName = (path: string): Place => ({ folder: path, project: path });

async function pathIn(file: string, prefix = ""): Promise<string> {
  const text = (await readFile(file, "utf8")).trim();
  return realpath(resolve(dirname(file), text.slice(prefix.length)));
}

/** Rejects unless `root` is a linked worktree that its repository knows: any folder could claim to be one. */
async function mainCheckoutOf(root: string): Promise<string> {
  const own = await pathIn(join(root, ".git"), "gitdir: ");
  if ((await pathIn(join(own, "gitdir"))) !== join(root, ".git")) throw new Error("The repository does not link back.");
  const repository = await pathIn(join(own, "commondir"));
  // A bare repository has no checkout. One that is hidden, as `.git` is, stands for the folder around it.
  return basename(repository).startsWith(".") ? dirname(repository) : repository;
}

async function lookUp(path: string): Promise<Place> {
  const folder = await realpath(path);
  for (let root = folder; root !== dirname(root); root = dirname(root)) {
    const main = await mainCheckoutOf(root).catch(() => undefined);
    if (main) return { folder, project: join(main, relative(root, folder)) };
  }
  return { folder, project: folder };
}

/** An old answer serves while the next is looked up, so that a slow disk holds up one request at most. */
const places = new LRUCache<string, Place>({
  max: 500,
  ttl: 10_000,
  allowStale: true,
  fetchMethod: (path) => withTimeout(() => lookUp(path), SLOW_DISK_MS).catch(() => byName(path)),
  ignoreFetchAbort: true,
});

/** One answer for every way to name a folder. One that is not on this disk, as in a container, goes by its name. */
export async function placeOf(directory: string): Promise<Place> {
  const path = tidyPath(process.platform === "win32" ? withDrive(directory) : directory);
  return (isAbsolute(path) && (await places.fetch(path))) || byName(path);
}

/** A project's mode holds in its subfolders and its worktrees, and the nearest one wins. */
export async function modeOfProject({ projectModes }: Settings, directory?: string): Promise<Mode | undefined> {
  if (!directory) return undefined;
  const { folder, project } = await placeOf(directory);
  const holding = Object.entries(projectModes).map(async ([named, mode]) => {
    const root = (await placeOf(named)).folder;
    // Between equals, a worktree's own mode outranks its project's.
    return { mode, depth: Math.min(depthIn(named, directory), depthIn(root, folder), depthIn(root, project) + 0.5) };
  });
  const nearest = minBy(await Promise.all(holding), ({ depth }) => depth);
  return (nearest && nearest.depth < Infinity && nearest.mode) || undefined;
}

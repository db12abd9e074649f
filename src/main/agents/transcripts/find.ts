import { readdir, realpath, stat } from "node:fs/promises";
import { resolve } from "node:path";
import type { Env } from "../connector.ts";
import { TRANSCRIPTS } from "../connectors.ts";
import type { TranscriptFile, Transcripts } from "./conversation.ts";
import { JSON_FILE } from "./file-text.ts";
import { recordings } from "./recording.ts";

const JSON_LINES = /\.jsonl(\.gz|\.zst)?$/i;

export const transcriptFolders = (env: Env): string[] => TRANSCRIPTS.flatMap(({ folders }) => folders(env));

/** Node's own glob follows no link to a folder. Each folder is entered once, so a loop of links ends. */
async function entriesUnder(folder: string, entered = new Set<string>()): Promise<string[]> {
  const real = await realpath(folder).catch(() => undefined);
  if (!real || entered.has(real)) return [];
  entered.add(real);
  const found: string[][] = [];
  for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
    const path = resolve(folder, entry.name);
    found.push([path], entry.isFile() ? [] : await entriesUnder(path, entered));
  }
  return found.flat();
}

const mayRead = ({ lineReader, document, database }: Transcripts, path: string) =>
  (lineReader && JSON_LINES.test(path)) || (document && JSON_FILE.test(path)) || database?.file.test(path);

async function pathsUnder(folder: string, kinds: Transcripts[]): Promise<string[]> {
  return [folder, ...(await entriesUnder(folder))]
    .filter((path) => kinds.some((kind) => mayRead(kind, path)))
    .filter((path) => !TRANSCRIPTS.some(({ sideFile }) => sideFile?.test(path)));
}

async function pathsAt(place: string): Promise<string[]> {
  const found = await stat(place).catch(() => undefined);
  if (!found) throw new Error(`There is no file or folder at ${place}.`);
  return found.isDirectory() ? pathsUnder(place, [...TRANSCRIPTS, recordings]) : [place];
}

/** The files at `place`, or else in the agents' own folders, newest first. */
export async function findTranscripts(env: Env, place?: string): Promise<TranscriptFile[]> {
  const ownPaths = (kind: Transcripts) => kind.folders(env).map((folder) => pathsUnder(folder, [kind]));
  const paths = (await Promise.all(place ? [pathsAt(place)] : TRANSCRIPTS.flatMap(ownPaths))).flat();
  const files: TranscriptFile[] = [];
  for (const path of paths) {
    // An agent may remove or archive a transcript at any time.
    const found = await stat(path).catch(() => undefined);
    if (!found?.isFile()) continue;
    const file = { path, bytes: found.size, changedAt: found.mtimeMs };
    const { database } = TRANSCRIPTS.find((kind) => kind.database?.file.test(path)) ?? {};
    // One that cannot be listed fails again when it is read, and the report then says why.
    for (const one of (await database?.sessionsIn(file).catch(() => undefined)) ?? [file]) files.push(one);
  }
  return files.sort((a, b) => b.changedAt - a.changedAt || a.path.localeCompare(b.path));
}

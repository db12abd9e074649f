import { glob, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Env } from "../connector.ts";
import { claudeCode } from "../connectors/claude-code.ts";
import { codex } from "../connectors/codex.ts";

const TRANSCRIPTS = /\.jsonl(\.gz|\.zst)?$/i;
const TRANSCRIPTS_AND_RECORDINGS = /\.jsonl?(\.gz|\.zst)?$/i;
/** Claude Code keeps a description beside each subagent's transcript, and large results in files of their own. */
const SIDE_FILE = /\.meta\.json$|[\\/]tool-results[\\/]/;

export interface TranscriptFile {
  path: string;
  bytes: number;
  changedAt: number;
}

export const transcriptFolders = (env: Env): string[] => [
  join(claudeCode.configPath(env), "projects"),
  join(codex.configPath(env), "sessions"),
  join(codex.configPath(env), "archived_sessions"),
];

async function pathsUnder(folder: string, wanted: RegExp): Promise<string[]> {
  const names = new Set(await Array.fromAsync(glob(["**/*", "**/.*/**/*"], { cwd: folder })));
  return [...names].map((name) => resolve(folder, name)).filter((path) => wanted.test(path) && !SIDE_FILE.test(path));
}

async function pathsAt(place: string): Promise<string[]> {
  const found = await stat(place).catch(() => undefined);
  if (!found) throw new Error(`There is no file or folder at ${place}.`);
  return found.isDirectory() ? pathsUnder(place, TRANSCRIPTS_AND_RECORDINGS) : [place];
}

/** The files at `place`, or else in the agents' own folders, newest first. */
export async function findTranscripts(env: Env, place?: string): Promise<TranscriptFile[]> {
  const paths = place
    ? await pathsAt(place)
    : (await Promise.all(transcriptFolders(env).map((folder) => pathsUnder(folder, TRANSCRIPTS)))).flat();
  const files: TranscriptFile[] = [];
  for (const path of paths) {
    // An agent may remove or archive a transcript at any time.
    const found = await stat(path).catch(() => undefined);
    if (found?.isFile()) files.push({ path, bytes: found.size, changedAt: found.mtimeMs });
  }
  return files.sort((a, b) => b.changedAt - a.changedAt || a.path.localeCompare(b.path));
}

import { isUtf8 } from "node:buffer";
import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { AgentError } from "../agent-error.ts";

function withFile<Result>(file: string, verb: string, act: () => Result): Result {
  try {
    return act();
  } catch (error) {
    throw new AgentError(
      `${file} cannot be ${verb} (${(error as Error).message}).`,
      "Check the file and its permissions.",
    );
  }
}

/** The text with any BOM, or undefined if there is no such file. */
export const readConfig = (file: string): string | undefined =>
  withFile(file, "read", () => {
    // A link that leads nowhere must fail here: writing would replace it.
    if (!lstatSync(file, { throwIfNoEntry: false })) return undefined;
    const bytes = readFileSync(file);
    if (!isUtf8(bytes)) throw new Error("it is not UTF-8");
    return bytes.toString();
  });

/** Replaces a file by rename, through any symlink, keeping its owner and by default its mode. A new file is owner-only. */
export const writeConfig = (file: string, text: string, mode?: number): void =>
  withFile(file, "written", () => {
    const exists = existsSync(file);
    // A rename would get round a read-only mode.
    if (exists) accessSync(file, constants.W_OK);
    else mkdirSync(dirname(file), { recursive: true });
    writeFileAtomic.sync(file, text, { mode: exists ? mode : 0o600 });
  });

export function modeOf(file: string): number | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats && stats.mode & 0o777;
}

export const ownerOnly = (mode: number): number => mode & 0o700;

/** The folders that writing this file would create, deepest first. */
export function missingFolders(file: string): string[] {
  const folder = dirname(file);
  return existsSync(folder) || folder === file ? [] : [folder, ...missingFolders(folder)];
}

/** Removes a file, and those of the folders that this leaves empty. */
export function removeConfig(file: string, folders: readonly string[]): void {
  withFile(file, "removed", () => {
    rmSync(file, { force: true });
    for (const folder of folders) if (existsSync(folder) && !readdirSync(folder).length) rmdirSync(folder);
  });
}

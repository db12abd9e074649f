import { existsSync } from "node:fs";
import { mkdir, readFile, rename } from "node:fs/promises";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";

const OWNER_ONLY = { mode: 0o600 };

export const backupOf = (path: string): string => `${path}.bak`;

export async function installFile(path: string, content: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  if (existsSync(path)) await writeFileAtomic(backupOf(path), await readFile(path), OWNER_ONLY);
  await writeFileAtomic(path, content, OWNER_ONLY);
}

/** It may be the only copy, so it becomes the backup. */
export const removeFile = (path: string): Promise<void> => rename(path, backupOf(path));

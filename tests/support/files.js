import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

/** Writes `{ "relative/path": text }` under a folder. */
export function writeTree(root, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
}

/** Everything under a folder, by relative path: a file's text, or null for a folder. */
export function readTree(root) {
  const entries = readdirSync(root, { recursive: true, withFileTypes: true }).map((entry) => {
    const path = join(entry.parentPath, entry.name);
    return [relative(root, path), entry.isDirectory() ? null : readFileSync(path, "utf8")];
  });
  return Object.fromEntries(entries);
}

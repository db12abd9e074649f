import { hash } from "node:crypto";
import { sep } from "node:path";
import { union } from "es-toolkit";
import type { Value } from "./format.ts";
import { applyEdits, type FileUndo, undoEdits } from "./undo.ts";

/** The tables and the file that `gone` made are now there for `heir` alone, and must go with it. */
function inherit(heir: FileUndo, gone: FileUndo): FileUndo {
  const keys = heir.keys.map((key) => {
    const above = gone.keys.filter(({ path, depth }) => path.slice(0, depth + 1).every((at, i) => at === key.path[i]));
    const made = above.filter(({ path, depth, append }) => append || depth + 1 < path.length);
    return { ...key, depth: Math.min(key.depth, ...made.map(({ depth }) => depth)) };
  });
  return { ...heir, keys, createdFolders: heir.createdFolders ?? gone.createdFolders };
}

/**
 * Takes one change out of a file that may hold others of Pith's, so that they can be undone in any order. Those that
 * were made after it are lifted off and made again, and the file is then as if it had never been made. `renewed` has
 * the record that takes the place of each of the others.
 */
export function undoAmong(undo: FileUndo, others: readonly FileUndo[], current: string | undefined) {
  const rest = new Set(others.filter(({ file }) => file === undo.file));
  const lifted: FileUndo[] = [];
  let text = current;
  while (text !== undefined) {
    const sha256 = hash("sha256", text);
    const top = sha256 !== undo.sha256 && [...rest].find((other) => other.sha256 === sha256);
    if (!top) break;
    rest.delete(top);
    lifted.unshift(top);
    text = undoEdits(top, text);
  }
  text = undoEdits(undo, text);
  const renewed = new Map([...rest].map((other) => [other, inherit(other, undo)]));
  for (const other of others) {
    // A folder that was made for this file may by now hold another that Pith made.
    const shared = undo.createdFolders?.filter((folder) => other.file.startsWith(folder + sep));
    if (other.file !== undo.file && other.createdFolders && shared?.length)
      renewed.set(other, { ...other, createdFolders: union(other.createdFolders, shared) });
  }
  for (const other of lifted) {
    const edits = other.keys.map(({ value, ...key }) => ({ ...key, file: other.file, value: value as Value }));
    const made = applyEdits(other.file, text, edits);
    const createdFolders = text === undefined ? (undo.createdFolders ?? other.createdFolders) : null;
    renewed.set(other, { ...other, ...made.undo, createdFolders });
    text = made.text;
  }
  return { text, renewed };
}

import { hash } from "node:crypto";
import { globSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { once } from "es-toolkit";
import { parseRulePack, type RulePack } from "../compression/engines/caveman/rule-pack.ts";
import { sameLanguage } from "../compression/language.ts";
import { packagePath } from "../paths.ts";
import { FileSyntaxError, readJson } from "./file-syntax.ts";

const MAX_PACK_BYTES = 256 * 1024;

/** A file that was skipped, and why. */
interface Diagnostic {
  path: string;
  message: string;
}

export interface LoadedPacks {
  packs: RulePack[];
  diagnostics: Diagnostic[];
}

/** The JSON files of a folder and of its folders, in running order. */
const packFiles = (root: string): string[] => globSync(["*.json", "*/*.json"], { cwd: root }).sort();

function readPack(root: string, file: string, source: RulePack["source"]): RulePack {
  const path = join(root, file);
  const language = dirname(file);
  if (language === ".") throw new Error("A pack belongs in a folder named after its language");
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error("It is not a file");
  if (stats.size > MAX_PACK_BYTES) throw new Error(`It is larger than ${MAX_PACK_BYTES / 1024} KiB`);
  const text = new TextDecoder().decode(readFileSync(path));
  const json: unknown = source === "user" ? readJson(text).value : JSON.parse(text);
  const pack = parseRulePack(json, { source, digest: hash("sha256", text) });
  if (sameLanguage(pack.language, language)) return pack;
  throw new Error(`Its language is "${pack.language}", but its folder is "${language}"`);
}

/** The packs that ship in `rules/`, read on first use. */
export const loadBuiltinPacks = once((): readonly RulePack[] =>
  packFiles(packagePath("rules")).map((file) => readPack(packagePath("rules"), file, "builtin")),
);

function stampOf(path: string): string {
  try {
    const { ctimeMs, size } = statSync(path);
    return `${path} ${ctimeMs} ${size}`;
  } catch {
    // Reading the file will name the cause.
    return path;
  }
}

/** The user's packs as they are on disk now: each call looks for changes, and reads the files only after one. */
export function watchUserPacks(root: string, onSkip: (diagnostic: Diagnostic) => void): () => LoadedPacks {
  let loaded: LoadedPacks = { packs: [], diagnostics: [] };
  let loadedStamp = "";
  return () => {
    const files = packFiles(root);
    const stamp = files.map((file) => stampOf(join(root, file))).join("\n");
    if (stamp === loadedStamp) return loaded;
    loadedStamp = stamp;
    loaded = { packs: [], diagnostics: [] };
    for (const file of files) {
      try {
        loaded.packs.push(readPack(root, file, "user"));
      } catch (error) {
        const place = error instanceof FileSyntaxError ? `line ${error.line}: ` : "";
        loaded.diagnostics.push({ path: join(root, file), message: place + (error as Error).message });
      }
    }
    loaded.diagnostics.forEach(onSkip);
    return loaded;
  };
}

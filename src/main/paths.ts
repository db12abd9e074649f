import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import envPaths from "env-paths";

const thisFile = fileURLToPath(import.meta.url);

/** A path inside the installed package. Source (src/main) and build (out/main) lie equally deep in it. */
export const packagePath = (...parts: string[]): string => join(thisFile, "../../..", ...parts);

/** The script of a `*-worker.ts` file, given as its path under src/main without the extension. */
export function workerPath(name: string): string {
  const fromSource = extname(thisFile) === ".ts";
  return fromSource ? packagePath("src/main", `${name}.ts`) : packagePath("out/main", `${name.split("/").at(-1)}.cjs`);
}

/** For a worker that lives long: V8 would let its short-lived garbage take up to 128 MB. */
export const SMALL_NURSERY = { maxYoungGenerationSizeMb: 24 };

export const defaultDataDir = (): string => process.env.PITH_DATA_DIR || envPaths("pith", { suffix: "" }).data;

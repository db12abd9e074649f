// Builds unless `out` was made from the sources as they are now.
import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, globSync, readFileSync, statSync, writeFileSync } from "node:fs";

const STAMP = "out/sources.sha256";
const INPUTS = ["src/**", "resources/**", "package.json", "package-lock.json", "electron.vite.config.ts"];

const hash = createHash("sha256");
for (const file of globSync(INPUTS).sort()) if (statSync(file).isFile()) hash.update(file).update(readFileSync(file));
const sources = hash.digest("hex");

if (!existsSync(STAMP) || readFileSync(STAMP, "utf8") !== sources) {
  // Standard output stays clear for the command that follows.
  execSync("electron-vite build --logLevel warn", { stdio: ["ignore", 2, 2] });
  writeFileSync(STAMP, sources);
}

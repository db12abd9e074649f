// Installs the pinned clients if needed, then runs the suite where only loopback exists. Arguments go to Vitest.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

const here = import.meta.dirname;
const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

function isInstalled([name, version]) {
  const folder = join(here, "node_modules", name);
  return existsSync(folder) && manifestOf(folder).version === version;
}

// Anyone but root needs a user namespace to get a network namespace.
const unshare = process.getuid?.() === 0 ? ["--net"] : ["--net", "--map-root-user"];
if (spawnSync("unshare", [...unshare, "ip", "link", "set", "lo", "up"], { stdio: "inherit" }).status !== 0) {
  console.error(
    "The client suite needs Linux, `unshare` (util-linux), `ip` (iproute2), and the right to create a network namespace.",
  );
  process.exit(1);
}

if (!Object.entries(manifestOf(here).dependencies).every(isInstalled)) {
  execFileSync("npm", ["install", "--no-package-lock", "--no-audit", "--no-fund"], { cwd: here, stdio: "inherit" });
}

const vitest = [process.execPath, join(here, "../../../node_modules/vitest/vitest.mjs"), "run", "--root", here];
const command = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...vitest, ...process.argv.slice(2)];
process.exitCode = spawnSync("unshare", [...unshare, ...command], { stdio: "inherit" }).status ?? 1;

import { accessSync, constants, lstatSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { attempt } from "es-toolkit";
import { packagePath } from "../../paths.ts";
import { quotedForSh } from "../../quoting.ts";

const SIGNATURE = "Written by the Pith app";

interface Installation {
  platform: NodeJS.Platform;
  /** The app's executable, which also runs as Node. */
  runtime: string;
  env: NodeJS.ProcessEnv;
}

function launcher({ platform, runtime }: Installation): { name: string; text: string } {
  const command = [runtime, packagePath("bin/pith.js")];
  if (platform === "win32") {
    const quoted = command.map((part) => `"${part.replaceAll("%", "%%")}"`).join(" ");
    const lines = ["@echo off", `rem ${SIGNATURE}`, "setlocal", "set ELECTRON_RUN_AS_NODE=1", `${quoted} %*`, ""];
    return { name: "pith.cmd", text: lines.join("\r\n") };
  }
  const quoted = quotedForSh(...command);
  return { name: "pith", text: `#!/bin/sh\n# ${SIGNATURE}\nELECTRON_RUN_AS_NODE=1 exec ${quoted} "$@"\n` };
}

/** Folders that need no administrator, the preferred one first. */
function candidateFolders({ platform, env }: Installation): [string, ...string[]] {
  const home = env.HOME ?? homedir();
  if (platform === "win32") return [join(env.LOCALAPPDATA ?? join(home, "AppData/Local"), "Microsoft/WindowsApps")];
  const homebrew = platform === "darwin" ? ["/opt/homebrew/bin", "/usr/local/bin"] : [];
  return [join(home, ".local/bin"), join(home, "bin"), ...homebrew];
}

const isWritable = (folder: string) => !attempt(() => accessSync(folder, constants.W_OK))[0];

function isAnothersFile(file: string): boolean {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  return stats !== undefined && !(stats.isFile() && readFileSync(file, "utf8").includes(SIGNATURE));
}

export function installCommand(installation: Installation): { ok: boolean; message: string } {
  const { env } = installation;
  if (env.APPIMAGE) {
    return { ok: false, message: "An AppImage has no fixed folder to run from. Install the deb or the npm package." };
  }
  const onPath = (folder: string) => (env.PATH ?? "").split(delimiter).some((entry) => resolve(entry) === folder);
  const folders = candidateFolders(installation);
  const folder = folders.find((candidate) => onPath(candidate) && isWritable(candidate)) ?? folders[0];
  const { name, text } = launcher(installation);
  const file = join(folder, name);
  try {
    if (isAnothersFile(file)) return { ok: false, message: `${file} exists already. Remove it, then try again.` };
    mkdirSync(folder, { recursive: true });
    writeFileSync(file, text, { mode: 0o755 });
  } catch (error) {
    return { ok: false, message: `${file} could not be written: ${(error as Error).message}` };
  }
  return { ok: true, message: `Installed ${file}.${onPath(folder) ? "" : ` Add ${folder} to your PATH to use it.`}` };
}

import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

export interface LoginItem {
  isOn(): boolean;
  set(on: boolean): void;
}

/** A desktop entry is unescaped twice: as a string, then as a command line with % codes. */
const execArgument = (argument: string) =>
  `"${argument.replace(/["`$\\]/g, "\\$&")}"`.replaceAll("\\", "\\\\").replaceAll("\n", "\\n").replaceAll("%", "%%");

/** Start at login on Linux, where Electron has no call for it. */
export function autostartFile(command: string[], env: NodeJS.ProcessEnv): LoginItem {
  const file = join(env.XDG_CONFIG_HOME || join(homedir(), ".config"), "autostart", "pith.desktop");
  return {
    isOn: () => existsSync(file),
    set(on) {
      if (!on) return rmSync(file, { force: true });
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(
        file,
        `[Desktop Entry]\nType=Application\nName=Pith\nExec=${command.map(execArgument).join(" ")}\n`,
      );
    },
  };
}

import { copyFileSync, mkdirSync, readdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/**
 * Makes `folder` stand in for the home of Gemini CLI, with other settings. Folders are linked, so that sessions are
 * kept where they always are. Gemini CLI has no flag for a setting, and takes system settings only from root's files.
 */
export function fillStandInHome(folder: string, home: string, settings: string): void {
  mkdirSync(join(home, ".gemini/tmp"), { recursive: true });
  mkdirSync(join(folder, ".gemini"));
  const own = readdirSync(join(home, ".gemini")).map((name) => join(".gemini", name));
  for (const name of [".env", ".agents", ...own]) {
    const [original, standIn] = [join(home, name), join(folder, name)];
    const stats = statSync(original, { throwIfNoEntry: false });
    if (stats?.isDirectory()) symlinkSync(original, standIn, "junction");
    else if (stats?.isFile() && name !== join(".gemini", "settings.json")) copyFileSync(original, standIn);
  }
  writeFileSync(join(folder, ".gemini/settings.json"), settings);
}

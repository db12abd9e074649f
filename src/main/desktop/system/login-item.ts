import { app } from "electron";
import { HIDDEN_FLAG, repeatableFlags } from "../launch-options.ts";
import { autostartFile, type LoginItem } from "./autostart-file.ts";

export function loginItem(): LoginItem {
  const args = [...(app.isPackaged ? [] : [app.getAppPath()]), HIDDEN_FLAG, ...repeatableFlags(process.argv)];
  if (process.platform === "linux") {
    // An AppImage runs from a mount that is gone at the next login.
    return autostartFile([process.env.APPIMAGE ?? process.execPath, ...args], process.env);
  }
  const isOn = () => app.getLoginItemSettings({ args }).openAtLogin;
  return {
    isOn,
    set(openAtLogin) {
      app.setLoginItemSettings({ openAtLogin, args });
      // Electron reports no failure, and macOS may refuse an unsigned app or wait for the user's approval.
      if (isOn() === openAtLogin) return;
      const place =
        process.platform === "darwin" ? "System Settings > General > Login Items" : "Settings > Apps > Startup";
      throw new Error(
        `The system did not change Start at login. ${openAtLogin ? "Allow" : "Remove"} Pith under ${place}.`,
      );
    },
  };
}

/** macOS passes no arguments to a login item. */
export const startedAtLogin = (): boolean =>
  process.argv.includes(HIDDEN_FLAG) || (process.platform === "darwin" && app.getLoginItemSettings().wasOpenedAtLogin);

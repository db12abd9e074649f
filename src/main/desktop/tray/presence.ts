import { execFile } from "node:child_process";
import { promisify } from "node:util";

const ASK_MS = 2000;
const ASK_FOR_HOST = [
  "--session",
  "--print-reply",
  "--dest=org.freedesktop.DBus",
  "/org/freedesktop/DBus",
  "org.freedesktop.DBus.NameHasOwner",
  "string:org.kde.StatusNotifierWatcher",
];

/** Electron makes a tray icon without complaint on desktops that show none, such as plain GNOME. */
export async function desktopHasTray(): Promise<boolean> {
  if (process.platform !== "linux") return true;
  const reply = await promisify(execFile)("dbus-send", ASK_FOR_HOST, { timeout: ASK_MS }).catch(() => undefined);
  return reply?.stdout.includes("boolean true") ?? false;
}

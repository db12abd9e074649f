import { app, BrowserWindow, nativeTheme } from "electron";
import type { Pushes } from "../../../shared/ipc.ts";
import { packagePath } from "../../paths.ts";
import { desktopHasTray } from "../tray/presence.ts";
import { PAGE_URL } from "./content.ts";

const MINIMIZE_MS = 500;

const isWayland = () => process.env.XDG_SESSION_TYPE === "wayland" || Boolean(process.env.WAYLAND_DISPLAY);

/** The one window. It is hidden rather than destroyed: Windows announces a shutdown only to windows. */
export class DashboardWindow {
  readonly native = new BrowserWindow({
    title: "Pith",
    width: 1240,
    height: 820,
    minWidth: 800,
    minHeight: 560,
    show: false,
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? "#14120e" : "#f7f3ea",
    icon: packagePath("resources/icons/app.png"),
    webPreferences: {
      preload: packagePath("out/preload/index.cjs"),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  #loaded?: Promise<void>;

  constructor() {
    const { webContents } = this.native;
    webContents.setWindowOpenHandler(() => ({ action: "deny" }));
    webContents.on("will-navigate", (event) => {
      if (event.url.split("#")[0] !== PAGE_URL) event.preventDefault();
    });
    webContents.on("render-process-gone", () => {
      this.#loaded = undefined;
      if (this.native.isVisible()) void this.show();
    });
    this.native.on("close", (event) => {
      event.preventDefault();
      void this.#putAway();
    });
  }

  /** The page is loaded when it is first shown, so a start at login costs no renderer. */
  async show(route?: string): Promise<void> {
    this.#loaded ??= this.native.loadURL(PAGE_URL).catch(console.error);
    void app.dock?.show();
    if (this.native.isMinimized()) this.native.restore();
    this.native.show();
    await this.#loaded;
    if (route) this.send("navigate", route);
  }

  /** With no tray, a window that is not even in the task bar leaves a message nowhere to be seen. */
  async bringWithinReach(): Promise<void> {
    if (!(await desktopHasTray()) && !this.native.isVisible() && !this.native.isMinimized()) await this.show();
  }

  send<Channel extends keyof Pushes>(channel: Channel, payload: Pushes[Channel]): void {
    if (this.#loaded && !this.native.isDestroyed()) this.native.webContents.send(channel, payload);
  }

  /** With no tray the window stays in the task bar. */
  async #putAway(): Promise<void> {
    if (await desktopHasTray()) {
      this.native.hide();
      app.dock?.hide();
      return;
    }
    this.native.minimize();
    // Wayland never says that a window is minimized, and hiding it would take it out of the task bar.
    if (isWayland()) return;
    // Tiling window managers do not minimize; there a second launch brings the window back.
    setTimeout(() => this.native.isMinimized() || this.native.hide(), MINIMIZE_MS);
  }
}

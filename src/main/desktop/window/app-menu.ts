import { Menu, type MenuItemConstructorOptions } from "electron";

/** The window's menu repeats the tray's, for desktops that show no tray. */
export function setAppMenu(trayItems: MenuItemConstructorOptions[]): void {
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      { label: "Pith", submenu: trayItems },
      { role: "editMenu" },
      {
        label: "View",
        submenu: [{ role: "resetZoom" }, { role: "zoomIn" }, { role: "zoomOut" }, { role: "togglefullscreen" }],
      },
      { label: "Window", submenu: [{ role: "minimize" }, { role: "close" }] },
    ]),
  );
}

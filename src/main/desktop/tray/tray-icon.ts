import { Menu, type MenuItemConstructorOptions, Tray } from "electron";
import { packagePath } from "../../paths.ts";
import type { IconName } from "./summary.ts";

type Icon = IconName | "news";

/** macOS tints a "Template" image to suit its bar. Elsewhere the bar's colour is unknown, so the icon has its own. */
const iconFile = (name: Icon) =>
  packagePath("resources/icons", `tray-${name}${process.platform === "darwin" ? "Template" : ""}.png`);

export class TrayIcon {
  readonly #tray = new Tray(iconFile("off"));

  constructor(onClick: () => void) {
    // macOS and most Linux desktops open the menu on any click.
    if (process.platform === "win32") this.#tray.on("click", onClick);
  }

  draw(icon: Icon, toolTip: string, items: MenuItemConstructorOptions[]): void {
    this.#tray.setImage(iconFile(icon));
    this.#tray.setToolTip(toolTip);
    this.#tray.setContextMenu(Menu.buildFromTemplate(items));
  }
}

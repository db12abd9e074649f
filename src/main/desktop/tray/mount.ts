import { clipboard } from "electron";
import { Quitting } from "../quitting.ts";
import type { Shell } from "../shell.ts";
import { setAppMenu } from "../window/app-menu.ts";
import { type TrayActions, trayMenu } from "./menu.ts";
import { statusOf, todayLines } from "./summary.ts";
import { TrayIcon } from "./tray-icon.ts";

export function mountTray({ supervisor, state, window }: Shell): void {
  const icon = new TrayIcon(() => window.show());
  const quitting = new Quitting(supervisor, draw);
  let drawn = "";

  /** A clicked item has moved its own tick, so the menu is drawn again whether or not the change was made. */
  async function act(change: () => unknown) {
    try {
      await change();
    } catch (error) {
      state.messages.retell({ id: "tray", title: "Pith could not do that", body: (error as Error).message });
    }
    drawn = "";
    await state.refresh();
  }

  const actions: TrayActions = {
    change: (body) => act(() => supervisor.client.call("putSettings", { body })),
    setStartAtLogin: (on) => act(() => state.setStartAtLogin(on)),
    open: (route) => window.show(route),
    markSeen: (id) => state.messages.markSeen(id),
    copyAddress: () => clipboard.writeText(supervisor.state.url),
    retryGateway: () => supervisor.start(),
    quit: () => act(() => quitting.request()),
    stay: () => act(() => quitting.cancel()),
  };

  function draw() {
    const { desktop, snapshot } = state;
    const trayState = { desktop, snapshot, quittingWhenIdle: quitting.waitingForIdle };
    const items = trayMenu(trayState, actions);
    // Replacing an open menu closes it on some desktops.
    const next = JSON.stringify([items, snapshot?.settings, snapshot?.combos, desktop.messages]);
    if (next === drawn) return;
    drawn = next;
    const status = statusOf(trayState);
    const lines = [status.text, snapshot ? todayLines(snapshot) : [], desktop.messages.map(({ title }) => title)];
    const hasNews = desktop.messages.length > 0 && status.icon !== "failed";
    icon.draw(hasNews ? "news" : status.icon, lines.flat().join("\n"), items);
    setAppMenu(items);
  }

  state.on("change", draw);
  draw();
}

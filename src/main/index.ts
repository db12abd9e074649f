import { join } from "node:path";
import { app, dialog } from "electron";
import { mountAdviceNews } from "./desktop/advice-news.ts";
import { mountAlerts } from "./desktop/alerts.ts";
import { mountAnnouncements } from "./desktop/announcements.ts";
import { Supervisor } from "./desktop/gateway/supervisor.ts";
import { gatewayOrder } from "./desktop/launch-options.ts";
import { closeGatewayOnExit } from "./desktop/quitting.ts";
import { ShellState } from "./desktop/shell-state.ts";
import { loginEnv } from "./desktop/system/login-env.ts";
import { loginItem, startedAtLogin } from "./desktop/system/login-item.ts";
import { mountTray } from "./desktop/tray/mount.ts";
import { desktopHasTray } from "./desktop/tray/presence.ts";
import { registerScheme, serveContent } from "./desktop/window/content.ts";
import { DashboardWindow } from "./desktop/window/dashboard-window.ts";
import { mountBridge } from "./desktop/window/mount.ts";

async function main(): Promise<void> {
  // The single-instance lock lives here, so there is one app for each data directory.
  app.setPath("userData", join(gatewayOrder(process.argv, process.env).dataDir, "desktop"));
  if (!app.requestSingleInstanceLock()) return app.quit();
  // Windows shows notifications only for the id that the installer registered.
  if (process.platform === "win32") app.setAppUserModelId("app.pith.desktop");
  registerScheme();

  const [env] = await Promise.all([loginEnv(), app.whenReady()]);
  const order = gatewayOrder(process.argv, env);
  const supervisor = new Supervisor(order, env);
  void supervisor.start();

  serveContent();
  const window = new DashboardWindow();
  const shell = { supervisor, window, env, dataDir: order.dataDir, state: new ShellState(supervisor, loginItem()) };
  for (const mount of [mountBridge, mountTray, mountAnnouncements, mountAlerts, mountAdviceNews]) mount(shell);
  closeGatewayOnExit(supervisor, window.native);
  app.on("second-instance", () => window.show()).on("activate", () => window.show());

  if (startedAtLogin() && (await desktopHasTray())) app.dock?.hide();
  else await window.show();
}

main().catch((error: Error) => {
  dialog.showErrorBox("Pith could not start", error.message);
  app.exit(1);
});

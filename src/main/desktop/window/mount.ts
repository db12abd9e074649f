import { join } from "node:path";
import { shell } from "electron";
import { isEqual } from "es-toolkit";
import type { Shell } from "../shell.ts";
import { installCommand } from "../system/install-command.ts";
import { handleIpc } from "./ipc.ts";
import { relayCall } from "./relay-call.ts";

export function mountBridge({ supervisor, state, window, dataDir, env }: Shell): void {
  handleIpc(window.native.webContents, {
    call: (name, input) => relayCall(supervisor.client, name, input),
    getState: async () => state.desktop,
    retryGateway: (port) => supervisor.start(port),
    setStartAtLogin: async (on) => state.setStartAtLogin(on),
    markSeen: async (id) => state.messages.markSeen(id),
    async openLogs() {
      const failure = await shell.openPath(join(dataDir, "logs"));
      if (failure) throw new Error(failure);
    },
    installCommand: async () => installCommand({ platform: process.platform, runtime: process.execPath, env }),
  });
  supervisor.on("event", (event) => window.send("event", event));
  let sent = state.desktop;
  state.on("change", () => {
    if (isEqual(sent, state.desktop)) return;
    sent = state.desktop;
    window.send("state", sent);
  });
}

import { ipcMain, type WebContents } from "electron";
import { checked } from "../../../shared/api/errors.ts";
import { IPC_ARGUMENTS, type IpcHandlers } from "../../../shared/ipc.ts";
import { PAGE_URL } from "./content.ts";

/** Answers the dashboard's own top frame, and nothing else. */
export function handleIpc(dashboard: WebContents, handlers: IpcHandlers): void {
  for (const channel of Object.keys(IPC_ARGUMENTS) as (keyof IpcHandlers)[]) {
    const handler = handlers[channel] as (...args: unknown[]) => unknown;
    ipcMain.handle(channel, ({ senderFrame }, ...args) => {
      if (senderFrame !== dashboard.mainFrame || !senderFrame.url.startsWith(PAGE_URL)) {
        throw new Error("Only the dashboard may call Pith.");
      }
      return handler(...checked(IPC_ARGUMENTS[channel], args));
    });
  }
}

import { contextBridge, ipcRenderer } from "electron";
import type { Bridge } from "../shared/bridge.ts";
import type { Invocations, Pushes } from "../shared/ipc.ts";

const invoke =
  (channel: keyof Invocations) =>
  (...args: unknown[]) =>
    ipcRenderer.invoke(channel, ...args);

/** The listener gets the payload alone: the IPC event would hand the page `ipcRenderer`. */
function listen<Channel extends keyof Pushes>(channel: Channel) {
  return (listener: (payload: Pushes[Channel]) => void) => {
    const relay = (_event: unknown, payload: Pushes[Channel]) => listener(payload);
    ipcRenderer.on(channel, relay);
    return () => void ipcRenderer.off(channel, relay);
  };
}

const bridge: Bridge = {
  call: invoke("call"),
  getState: invoke("getState"),
  retryGateway: invoke("retryGateway"),
  setStartAtLogin: invoke("setStartAtLogin"),
  markSeen: invoke("markSeen"),
  openLogs: invoke("openLogs"),
  installCommand: invoke("installCommand"),
  onEvent: listen("event"),
  onState: listen("state"),
  onNavigate: listen("navigate"),
};

contextBridge.exposeInMainWorld("pith", bridge);

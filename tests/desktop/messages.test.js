import { EventEmitter } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { mountAnnouncements } from "../../src/main/desktop/announcements.ts";
import { Messages } from "../../src/main/desktop/messages.ts";
import { ShellState } from "../../src/main/desktop/shell-state.ts";
import { loginItem } from "../../src/main/desktop/system/login-item.ts";
import { trayMenu } from "../../src/main/desktop/tray/menu.ts";
import { freePort } from "../support/installed.js";
import { superviseScratch } from "./hosting.js";

const electron = vi.hoisted(() => ({ app: { isPackaged: true } }));
vi.mock("electron", () => ({
  ...electron,
  // As in an unsigned macOS build.
  Notification: class extends EventEmitter {
    static isSupported = () => true;
    show() {
      this.emit("failed");
    }
  },
}));

const quota = { id: "quota", title: "80% of the week is used", body: "It resets on Monday." };

test("a message is told once, replaced by its successor, and kept until it is seen or withdrawn", () => {
  const messages = new Messages();
  const told = [];
  messages.on("told", ({ title }) => told.push(title));
  const later = { ...quota, title: "95% of the week is used" };
  for (const message of [quota, { ...quota }, later]) messages.tell(message);
  expect([told, messages.unseen]).toEqual([[quota.title, later.title], [later]]);

  messages.markSeen("quota");
  messages.tell(later);
  expect(messages.unseen).toEqual([]);
  messages.retell(later);
  expect(messages.unseen).toEqual([later]);
  messages.withdraw("quota");
  expect(messages.unseen).toEqual([]);
  messages.tell(later);
  expect(messages.unseen).toEqual([later]);
});

test("when notifications fail, the advice after a move is in the tray until it is opened", async () => {
  const { supervisor } = await superviseScratch({ port: undefined });
  const state = new ShellState(supervisor, { isOn: () => false });
  mountAnnouncements({ supervisor, state, window: { bringWithinReach() {} } });
  await supervisor.start(await freePort());
  const port = await freePort();
  await supervisor.client.call("putGatewaySettings", { body: { port } });

  const actions = { open: vi.fn(), markSeen: (id) => state.messages.markSeen(id) };
  const item = () => trayMenu(state, actions).find(({ label }) => label === `Pith moved to http://127.0.0.1:${port}`);
  await expect.poll(item).toBeDefined();
  const [advice, open] = item().submenu;
  expect(advice.label).toContain("Restart your agents");
  open.click();
  expect([actions.open.mock.calls, item()]).toEqual([[["/agents"]], undefined]);
});

test("a login item that macOS does not take is an error with the remedy", () => {
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("darwin");
  onTestFinished(() => platform.mockRestore());
  let settings = { openAtLogin: false, status: "requires-approval" };
  Object.assign(electron.app, { getLoginItemSettings: () => settings, setLoginItemSettings() {} });
  expect(() => loginItem().set(true)).toThrow("Allow Pith under System Settings > General > Login Items.");
  settings = { openAtLogin: true, status: "enabled" };
  expect(() => loginItem().set(true)).not.toThrow();
});

import { EventEmitter } from "node:events";
import { setImmediate } from "node:timers/promises";
import { afterEach, expect, test, vi } from "vitest";
import { IDLE_MS } from "../../src/main/desktop/quit-plan.ts";
import { closeGatewayOnExit, Quitting } from "../../src/main/desktop/quitting.ts";
import { sendTestLog } from "../support/installed.js";
import { OWN_SETTINGS, superviseScratch } from "./hosting.js";

const electron = await vi.hoisted(async () => {
  const { EventEmitter } = await import("node:events");
  return {
    app: Object.assign(new EventEmitter(), { quit: vi.fn(), exit: vi.fn() }),
    powerMonitor: new EventEmitter(),
    dialog: { showMessageBox: vi.fn() },
    Notification: { isSupported: () => false },
  };
});
vi.mock("electron", () => electron);
const { app, dialog, powerMonitor } = electron;

afterEach(() => {
  vi.useRealTimers();
  vi.resetAllMocks();
  app.removeAllListeners();
  powerMonitor.removeAllListeners();
});

const answer = (label) =>
  dialog.showMessageBox.mockImplementation(async ({ buttons }) => ({ response: buttons.indexOf(label) }));

async function hostWithAgent() {
  const hosting = await superviseScratch();
  await hosting.supervisor.start();
  await hosting.connectAgent();
  return { ...hosting, quitting: new Quitting(hosting.supervisor, () => {}) };
}

async function useAgent({ supervisor, agentSettings }) {
  await sendTestLog(JSON.parse(agentSettings()).env.ANTHROPIC_BASE_URL);
  const states = async () => (await supervisor.client.call("listAgents")).agents.map(({ state }) => state);
  await expect.poll(states).toContain("active");
}

test("Quit asks only after traffic, names the agent, and can forward until it is idle", async () => {
  const hosting = await hostWithAgent();
  const { quitting, supervisor, agentSettings } = hosting;
  await quitting.request();
  expect(dialog.showMessageBox).not.toHaveBeenCalled();
  expect(app.quit).toHaveBeenCalledOnce();
  app.quit.mockClear();

  await useAgent(hosting);

  answer("Cancel");
  await quitting.request();
  expect(dialog.showMessageBox.mock.lastCall[0].detail).toContain("Restart Claude Code");

  answer("Quit when idle");
  await quitting.request();
  expect(agentSettings()).toBe(OWN_SETTINGS);
  await sendTestLog(supervisor.state.url);
  await quitting.cancel();
  expect(agentSettings()).toContain("ANTHROPIC_BASE_URL");

  await quitting.request();
  expect(app.quit).not.toHaveBeenCalled();
  vi.setSystemTime(Date.now() + 2 * IDLE_MS);
  await expect.poll(() => app.quit).toHaveBeenCalled();
});

test("after a long silence, Quit still says which agents to restart, in a dialog", async () => {
  const hosting = await hostWithAgent();
  await useAgent(hosting);
  vi.setSystemTime(Date.now() + 2 * IDLE_MS);
  answer("Quit now");
  await hosting.quitting.request();
  expect(dialog.showMessageBox.mock.lastCall[0]).toMatchObject({
    detail: expect.stringContaining("Restart Claude Code"),
    buttons: ["Quit now", "Cancel"],
  });
  expect(app.quit).toHaveBeenCalledOnce();
});

test.each([
  ["a quit or a signal", () => app, "before-quit"],
  ["a shutdown", () => powerMonitor, "shutdown"],
  ["the end of a Windows session", (window) => window, "query-session-end"],
])("%s waits until the gateway has closed", async (_, source, name) => {
  const closing = Promise.withResolvers();
  const window = new EventEmitter();
  closeGatewayOnExit({ close: () => closing.promise }, window);
  const event = { preventDefault: vi.fn() };
  source(window).emit(name, event);
  await setImmediate();
  expect(event.preventDefault).toHaveBeenCalled();
  expect(app.exit).not.toHaveBeenCalled();
  closing.resolve();
  await expect.poll(() => app.exit).toHaveBeenCalled();
});

import { expect, test } from "vitest";
import { mountAlerts } from "../../src/main/desktop/alerts.ts";
import { Supervisor } from "../../src/main/desktop/gateway/supervisor.ts";
import { ShellState } from "../../src/main/desktop/shell-state.ts";
import { startPith } from "../support/gateway.js";
import { askClaude, claudeWindow, HOUR, setLimit, spend } from "../support/quota.js";

/** Runs `act` in an app that is attached to the gateway, and resolves to the titles that it told. */
async function inApp({ port, dataDir, home, client }, act) {
  const supervisor = new Supervisor({ port, dataDir }, { HOME: home });
  const state = new ShellState(supervisor, { isOn: () => false });
  const told = [];
  state.messages.on("told", ({ title }) => told.push(title));
  mountAlerts({ supervisor, state });
  await supervisor.start();
  await act(async () => {
    await state.refresh();
    return state.messages.unseen.map(({ title }) => title);
  });
  await expect.poll(async () => (await client.call("listAlerts")).alerts.every((alert) => alert.told)).toBe(true);
  await supervisor.close();
  return told;
}

test("an alert is told once, even to an app that starts late or again, and goes when it no longer holds", async () => {
  const pith = await startPith();
  const reset = Date.now() + HOUR;
  const [eighty, ninetyFive] = [80, 95].map((percent) => `The Claude 5-hour window has passed ${percent}%`);
  const limit = "The daily limit is reached";
  await askClaude(pith, claudeWindow("5h", 0.82, reset));
  const first = await inApp(pith, async (unseen) => {
    await expect.poll(unseen).toEqual([eighty]);
    await askClaude(pith, claudeWindow("5h", 0.96, reset));
    await expect.poll(unseen).toEqual([ninetyFive]);
  });
  expect(first).toEqual([eighty, ninetyFive]);

  await pith.restart();
  const second = await inApp(pith, async (unseen) => {
    await askClaude(pith, claudeWindow("5h", 0.98, reset));
    await setLimit(pith, { usd: 1 });
    await spend(pith, 3);
    await expect.poll(unseen).toEqual([limit]);
    await setLimit(pith, { usd: null });
    await expect.poll(unseen).toEqual([]);
  });
  expect(second).toEqual([limit]);
});

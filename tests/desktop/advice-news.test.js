import { EventEmitter } from "node:events";
import { expect, test, vi } from "vitest";
import { mountAdviceNews } from "../../src/main/desktop/advice-news.ts";
import { Messages } from "../../src/main/desktop/messages.ts";
import { CORE, playSessions, TRACKER } from "../support/advice.js";
import { startPith } from "../support/gateway.js";

test("traffic makes the tray mention advice, and the next start of the app does not", async () => {
  const pith = await startPith();
  await playSessions(pith, { tools: [...CORE, ...TRACKER] });
  async function startApp() {
    const call = vi.fn(pith.client.call);
    const supervisor = Object.assign(new EventEmitter(), { client: { call } });
    const messages = new Messages();
    mountAdviceNews({ supervisor, state: { messages } });
    for (let request = 0; request < 5; request++) supervisor.emit("event", { type: "request" });
    expect(call).toHaveBeenCalledOnce();
    await call.mock.results[0].value;
    await new Promise(setImmediate);
    return messages.unseen;
  }
  expect(await startApp()).toMatchObject([
    {
      title: expect.stringMatching(/save about \$\d+\.\d\d a month/),
      body: expect.stringContaining("tracker"),
      route: "/advice",
    },
  ]);
  expect(await startApp()).toEqual([]);
});

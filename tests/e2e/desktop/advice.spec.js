import { expect } from "@playwright/test";
import { CORE, playSession, playSessions, TRACKER } from "../../support/advice.js";
import { test as base } from "./shell.js";

const SESSION = { tools: [...CORE, ...TRACKER] };

/** The traffic comes before the app starts, which asks for news at its first request and then seldom. */
const test = base.extend({
  async gateway({ gateway }, use) {
    const send = (path, body, headers) =>
      fetch(gateway.url + path, { method: "POST", body: JSON.stringify(body), headers }).then((reply) => reply.text());
    await playSessions({ ...gateway, send }, SESSION);
    await use({ ...gateway, send });
  },
});

test("the tray mentions advice, and its message leads to the page", async ({ gateway, shell: { page, tray } }) => {
  await playSession(gateway, SESSION);
  await expect.poll(tray.icon).toBe("tray-news.png");
  const title = (await tray.labels()).find((label) => /^You could save about \$[\d.]+ a month$/.test(label));
  await tray.click((await tray.labels()).find((label) => label.startsWith(`${title} > Open`)));
  await expect(page.getByRole("list", { name: "Advice" })).toContainText("tracker");
  expect((await gateway.client.call("takeAdviceNews")).item).toBeNull();
});

import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { expect, onTestFinished, test } from "vitest";
import { setLimit, spend } from "../../support/quota.js";
import { CLIENTS } from "./support/clients.js";
import { startMachine } from "./support/machine.js";

test.each(CLIENTS)("$id stops at the daily limit, says how to lift it, and does not try again", async (client) => {
  const machine = await startMachine(client, {});
  const { pith } = machine;
  await machine.runPith("connect", client.id);
  await setLimit(pith, { usd: 500, refuse: true });
  await pith.recordOf(() => spend(pith, 503));

  const calls = [];
  const note = ({ request: { method, url }, response }) => {
    if (method === "POST" && url.startsWith("/agent/")) calls.push(response.statusCode);
  };
  subscribe("http.server.response.finish", note);
  onTestFinished(() => unsubscribe("http.server.response.finish", note));
  const { stdout, stderr } = await machine.attempt(...client.command());
  expect(stdout + stderr).toContain("raise the limit or switch it off in Pith's Settings");
  // OpenCode also asks for a title.
  expect(calls).toHaveLength(client.id === "opencode" ? 2 : 1);
  expect(pith.provider.requests).toHaveLength(1);
});

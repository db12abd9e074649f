// Clients that name no session.
import { expect, test } from "vitest";
import { copilotCli, qwenCode } from "./support/clients.js";
import { startMachine } from "./support/machine.js";
import { scriptedModel } from "./support/scripted.js";

const ERRAND = { description: "Look", prompt: "Look around." };

test.each([
  { client: qwenCode, name: "agent", input: { subagent_type: "general-purpose", run_in_background: false } },
  { client: copilotCli, name: "task", input: { name: "look", agent_type: "general-purpose" } },
])("a subagent of $client.id is part of its session", async ({ client, name, input }) => {
  const machine = await startMachine(client, {});
  const model = scriptedModel([() => model.turns.length === 1 && { name, input: { ...ERRAND, ...input } }]);
  machine.pith.provider.respond = model.respond;
  await machine.runPith("connect", client.id);
  await machine.runClient();

  const { session } = await machine.lastRecordOf(model);
  const { requests } = await machine.pith.client.call("listRequests", { query: {} });
  expect(requests).toMatchObject(["main", "subagent", "main"].map((kind) => ({ kind, session })));
});

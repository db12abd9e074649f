import { expect, test } from "vitest";
import { addCombo, addProvider, refusing } from "../../routing/harness.js";
import { claudeCode, codex } from "./support/clients.js";
import { startMachine } from "./support/machine.js";
import { expectShortened, expectTaskDone, fixingModel, PROJECT } from "./support/task.js";

const COMBO = "free-tier-fallback";
const KEYS = ["client-key", "busy-secret", "spare-secret"];

const keysSentTo = ({ requests }) =>
  KEYS.filter((key) =>
    requests.some(({ url, headers, bytes }) => `${url}${JSON.stringify(headers)}${bytes}`.includes(key)),
  );
const modelsAskedOf = ({ requests }) => [...new Set(requests.map(({ body }) => body.model))];

// Codex has its script tool only for the models that it knows, and a combo's name is not one.
const codexOnAnyModel = { ...codex, tools: codex.plainTools };

test.each([claudeCode, codexOnAnyModel])("$id falls from a combo's rate-limited target to the next", async (client) => {
  const machine = await startMachine(client, PROJECT);
  const { pith } = machine;
  const model = fixingModel(client, machine.project);
  const busy = await addProvider(pith, "busy", { respond: refusing(429) });
  const spare = await addProvider(pith, "spare", { respond: model.respond });
  await addCombo(pith, COMBO, ["busy/kimi-k2.7-code", "spare/qwen3.8-max-preview"]);
  await pith.client.call("putAssignments", {
    params: { id: "coding-agent-stack" },
    body: { routingComboIds: [COMBO] },
  });
  await pith.configure({ defaultMode: "off" });
  await machine.runPith("connect", client.id);

  expectTaskDone(client, machine, model, await machine.runClient(COMBO));
  expectShortened(model);
  expect([modelsAskedOf(busy), keysSentTo(busy)]).toEqual([["kimi-k2.7-code"], ["busy-secret"]]);
  expect([modelsAskedOf(spare), keysSentTo(spare)]).toEqual([["qwen3.8-max-preview"], ["spare-secret"]]);
  // The conversation stays where its cache is.
  expect(busy.requests).toHaveLength(1);
  expect(pith.provider.requests.filter(({ method }) => method === "POST")).toEqual([]);
  const record = await machine.lastRecordOf(model);
  expect(record).toMatchObject({
    provider: "spare",
    status: 200,
    source: "routing-override",
    compressionComboId: "coding-agent-stack",
  });
});

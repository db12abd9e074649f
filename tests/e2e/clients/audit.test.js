import { expect, test } from "vitest";
import { claudeCode, codex } from "./support/clients.js";
import { startMachine } from "./support/machine.js";
import { fixingModel, PROJECT } from "./support/task.js";

test.each([claudeCode, codex])("pith audit reads the transcript that $id wrote", async (client) => {
  const machine = await startMachine(client, PROJECT);
  const model = fixingModel(client, machine.project);
  machine.pith.provider.respond = model.respond;
  await machine.runPith("connect", client.id);
  await machine.runClient();

  const report = JSON.parse(await machine.runPith("audit", "--json"));
  expect(report).toMatchObject({ conversations: 1, calls: model.turns.length, actions: 3, edits: 1 });
  expect(report.skipped).toMatchObject({ unreadFiles: 0, damagedLines: 0, unknownLines: 0 });
  expect(report.modes[0]).toMatchObject({ mode: "lite", lostActions: 0 });
  expect(report.modes[0].tokensSavedPercent).toBeGreaterThan(5);
});

import { expect, test } from "vitest";
import { claudeCode, codex, geminiCli, opencode } from "./support/clients.js";
import { startMachine } from "./support/machine.js";
import { fixingModel, PROJECT } from "./support/task.js";

test.each([claudeCode, codex, opencode, geminiCli])(
  "pith audit reads the transcript that $id wrote",
  async (client) => {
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

    if (client !== opencode) return;
    const [{ id }] = JSON.parse(await machine.run("opencode", "session", "list", "--format", "json"));
    await machine.run("sh", "-c", `opencode export ${id} > saved.json`);
    expect(JSON.parse(await machine.runPith("audit", "saved.json", "--json")).modes).toEqual(report.modes);
  },
);

import { spawnSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { startProvider } from "../../support/provider.js";
import { CLIENTS, opencodeWithProvider } from "./support/clients.js";
import { startMachine } from "./support/machine.js";
import { expectShortened, expectTaskDone, fixingModel, PROJECT } from "./support/task.js";

async function connectWorkAndLeave(client, ownProvider) {
  const machine = await startMachine(client, PROJECT);
  const { pith, project } = machine;
  const model = fixingModel(client, project);
  (ownProvider ?? pith.provider).respond = model.respond;

  await machine.runPith("connect", client.id, "--approve-recall");
  expectTaskDone(client, machine, model, await machine.runClient());
  expectShortened(model);
  expect(JSON.stringify(model.turns[0].headers)).toContain("client-key");

  const record = await machine.lastRecordOf(model);
  expect(record).toMatchObject({ agent: client.id, project, status: 200, usage: { promptTokens: 1000 } });
  expect(record.compressedTokens).toBeLessThan(record.originalTokens);
  const { agents } = JSON.parse(await machine.runPith("status", "--json"));
  expect(agents.find(({ id }) => id === client.id)).toMatchObject({ state: "active", faults: [] });

  await machine.runPith("disconnect", client.id);
  expect(machine.settings()).toEqual(machine.files);
  const configs = [".env", ".claude.json", "settings.json", "opencode.json*", "mcp*.json"].map(
    (name) => `--include=${name}`,
  );
  expect(spawnSync("grep", ["-rlF", ...configs, pith.url, pith.home], { encoding: "utf8" }).stdout).toBe("");
  return machine;
}

test.each(CLIENTS)("$id is connected, works on shorter text, and is disconnected byte for byte", async (client) => {
  await connectWorkAndLeave(client);
});

test("OpenCode's own Chat Completions provider is reached through Pith, and no other gets its key", async () => {
  const own = await startProvider();
  onTestFinished(own.close);
  const { pith } = await connectWorkAndLeave(opencodeWithProvider(`${own.url}/v1`), own);
  expect(pith.provider.requests).toEqual([]);
});

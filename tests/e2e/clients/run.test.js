import { expect, onTestFinished, test } from "vitest";
import { startProvider } from "../../support/provider.js";
import { CLIENTS, claudeCode, copilotCli, geminiCli, pi, qwenCode } from "./support/clients.js";
import { startMachine } from "./support/machine.js";
import { expectShortened, expectTaskDone, fixingModel, noiseCount, PROJECT } from "./support/task.js";

// With no sign-in method chosen, Gemini CLI is started another way.
const signedInGemini = {
  ...geminiCli,
  files: { ".gemini/settings.json": '{"security": {"auth": {"selectedType": "gemini-api-key"}}}' },
};

test.each([...CLIENTS, signedInGemini])("pith run starts a gateway for $id, and changes no file", async (client) => {
  const machine = await startMachine(client, PROJECT);
  const { pith } = machine;
  const { url } = pith.provider;
  const model = fixingModel(client, machine.project);
  pith.provider.respond = model.respond;
  const upstreams = ["--anthropic-url", url, "--openai-url", `${url}/v1`, "--gemini-url", url];

  await pith.restart(async () => {
    expectTaskDone(client, machine, model, await machine.runPith("run", ...upstreams, "--", ...client.command()));
  });
  expectShortened(model);
  expect(machine.settings()).toEqual(machine.files);
  const record = await machine.lastRecordOf(model);
  expect(record.agent).toBe(client.id);
  if ([qwenCode, copilotCli, pi].includes(client)) {
    expect(JSON.stringify(model.turns[0].body.tools)).toContain(client.tools.recall({}).name);
  }
});

test("pith run --mode outranks a connected agent's settings, and chains to the shell's base URL", async () => {
  const machine = await startMachine(claudeCode, PROJECT);
  const model = fixingModel(claudeCode, machine.project);
  const own = await startProvider(model.respond);
  onTestFinished(own.close);
  await machine.runPith("connect", claudeCode.id);
  machine.env.ANTHROPIC_BASE_URL = own.url;

  const printed = await machine.runPith("run", "--mode", "off", "--", ...claudeCode.command());
  expectTaskDone(claudeCode, machine, model, printed);
  expect(noiseCount(model.turns.at(-1).results[0])).toBeGreaterThan(100);
  expect(machine.pith.provider.requests).toEqual([]);
  const record = await machine.lastRecordOf(model);
  expect(record.mode).toBe("off");
});

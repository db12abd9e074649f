import { expect, test } from "vitest";
import { writeTree } from "../../support/files.js";
import { copilotCli, pi, QUIET_QWEN, qwenCode } from "./support/clients.js";
import { startMachine } from "./support/machine.js";
import { scriptedModel } from "./support/scripted.js";

/** A base URL with no `/agent/<id>`, so that only the request can name the agent. */
const qwenOnAnthropic = (baseUrl) => ({
  ".qwen/settings.json": JSON.stringify({
    security: { auth: { selectedType: "anthropic" } },
    model: { name: "claude-sonnet-4-5" },
    modelProviders: { anthropic: [{ id: "claude-sonnet-4-5", envKey: "WORK_KEY", baseUrl }] },
    ...QUIET_QWEN,
  }),
});
const piFiles = (baseUrl) => ({ ".pi/agent/models.json": JSON.stringify({ providers: { anthropic: { baseUrl } } }) });

test.each([
  { client: qwenCode, files: qwenOnAnthropic },
  { client: copilotCli, files: copilotCli.files },
  { client: pi, files: piFiles },
])("$client.id, set up by hand, is known by name and project", async ({ client, files }) => {
  const machine = await startMachine(client, { "AGENTS.md": "Working directory: /srv/deploy\n" });
  const { pith, project } = machine;
  const model = scriptedModel([]);
  pith.provider.respond = model.respond;
  writeTree(pith.home, files(pith.url));
  await machine.runPith("mode", "off", "--agent", client.id);

  await machine.runClient();
  expect(JSON.stringify(model.turns[0].body)).toContain("/srv/deploy");
  expect(await machine.lastRecordOf(model)).toMatchObject({ agent: client.id, project, mode: "off" });
});

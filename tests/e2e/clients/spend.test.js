// The scripted provider bills every call 1,000 tokens in and 5 out.
import { expect, test, vi } from "vitest";
import { claudeCode, codex } from "./support/clients.js";
import { DIALECTS } from "./support/dialects.js";
import { startMachine } from "./support/machine.js";
import { openSession } from "./support/open-session.js";
import { scriptedModel } from "./support/scripted.js";
import { PROJECT } from "./support/task.js";

const ERRAND = "Count the files here.";
const CALL_USD = (1000 * 3 + 5 * 20) / 1e6;

/** A model that hands one errand to a subagent, which runs a command. */
async function startDelegating(client, name, script) {
  const machine = await startMachine(client, PROJECT);
  await machine.pith.client.call("putGatewaySettings", { body: { prices: [{ model: name, input: 3, output: 20 }] } });
  const [main, subagent] = [script, [() => client.tools.run("ls")]].map((steps) => scriptedModel(steps));
  machine.pith.provider.respond = (received, response) => {
    const { headers } = received;
    const isSubagent = headers["x-claude-code-agent-id"] || headers["x-openai-subagent"];
    return (isSubagent ? subagent : main).respond(received, response);
  };
  await machine.runPith("connect", client.id);
  return machine;
}

async function expectOneSession({ pith, project }, agent, kinds) {
  const billed = () => pith.provider.requests.filter(({ url }) => DIALECTS.some(({ path }) => path.test(url))).length;
  const list = async () => (await pith.client.call("listSessions")).sessions;
  await vi.waitFor(async () => {
    const spentUsd = expect.closeTo(billed() * CALL_USD, 9);
    expect(await list()).toMatchObject([{ agent, project, requests: billed(), spentUsd }]);
  });
  const [{ id }] = await list();
  const { parts } = await pith.client.call("getSessionParts", { params: { id } });
  expect(parts.map(({ kind }) => kind)).toEqual(expect.arrayContaining(kinds));
}

test("Claude Code with a subagent and a compaction is one session, with the provider's spend", async () => {
  const input = { description: "Count files", prompt: ERRAND, subagent_type: "general-purpose" };
  const script = [() => ({ name: "Agent", input: { ...input, run_in_background: false } })];
  const machine = await startDelegating(claudeCode, "claude-opus-5-6", script);
  const say = openSession(machine);
  await say("count them");
  script.length = 0;
  for (const message of ["go on", "/compact", "and on"]) await say(message);
  await expectOneSession(machine, claudeCode.id, ["main", "subagent", "compaction"]);
});

test("Codex with a subagent is one session, with the provider's spend", async () => {
  const collaborate = (name, input) => () => ({ namespace: "collaboration", name, input });
  const spawn = collaborate("spawn_agent", { task_name: "count", message: ERRAND });
  const machine = await startDelegating(codex, "gpt-6.3-astra", [spawn, collaborate("wait_agent", {})]);
  await machine.runClient("gpt-6.3-astra");
  await expectOneSession(machine, codex.id, ["main", "subagent"]);
});

// Claude Code, kept open over several of the user's messages.
import { expect, test, vi } from "vitest";
import { claudeCode } from "./support/clients.js";
import { startMachine } from "./support/machine.js";
import { openSession } from "./support/open-session.js";
import { scriptedModel } from "./support/scripted.js";
import { noiseCount, PROJECT } from "./support/task.js";

const check = () => claudeCode.tools.run("sh check.sh");

const recordsOf = async ({ pith }) => (await pith.client.call("listRequests", { query: {} })).requests;

test("an open session moves to Pith with the history, thinking and tools that it had", async () => {
  const machine = await startMachine(claudeCode, PROJECT);
  const model = scriptedModel([check], { thinks: true });
  machine.pith.provider.respond = model.respond;
  machine.env.ANTHROPIC_BASE_URL = machine.pith.provider.url;
  const say = openSession(machine);
  await say("run the check");
  delete machine.env.ANTHROPIC_BASE_URL;
  await machine.runPith("connect", claudeCode.id);

  // It takes a few seconds to notice that its settings have changed.
  await vi.waitUntil(() => say("go on").then(async () => (await recordsOf(machine)).length), {
    timeout: 60_000,
    interval: 2000,
  });
  const [direct, through] = [model.turns[1], model.turns.at(-1)];
  expect(through.headers["x-claude-code-request-class"]).toBe("main");
  expect(through.history.slice(0, direct.history.length)).toEqual(direct.history);
  expect(through.body.tools).toEqual(direct.body.tools);
});

test.each(["claude-opus-5-6", "claude-sonnet-4-5"])(
  "on %s, a project that is off stays off after /compact",
  async (name) => {
    const machine = await startMachine(claudeCode, PROJECT);
    const script = [];
    const model = scriptedModel(script, { thinks: true });
    machine.pith.provider.respond = model.respond;
    await machine.runPith("mode", "off", "--project", ".");
    await machine.runPith("connect", claudeCode.id);
    const say = openSession(machine, name);
    for (const message of ["hello", "go on", "/compact"]) await say(message);
    script.push(check);
    await say("run the check");

    const { history, results, body } = model.turns.at(-1);
    expect(JSON.stringify(history[0])).toContain("This session is being continued");
    expect(JSON.stringify(history[0])).not.toContain("Primary working directory");
    expect(noiseCount(results[0])).toBeGreaterThan(100);
    expect(body.tools[0].eager_input_streaming).toBe(true);
    expect(await machine.lastRecordOf(model)).toMatchObject({ project: machine.project, mode: "off" });
  },
);

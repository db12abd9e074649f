import { join } from "node:path";
import { mapValues } from "es-toolkit";
import { expect, test } from "vitest";
import { countTokens } from "../../../src/main/accounting/tokenizer.ts";
import { advisorOf } from "../../../src/main/agents/advisors.ts";
import { Connections } from "../../../src/main/agents/connections.ts";
import { applyTweak } from "../../../src/main/agents/tweaks.ts";
import { claudeCode, codex, copilotCli, geminiCli, opencode, pi, qwenCode } from "./support/clients.js";
import { startMachine } from "./support/machine.js";
import { scriptedModel } from "./support/scripted.js";
import { expectTaskDone, fixingModel, PROJECT } from "./support/task.js";

const [command, server] = [process.execPath, join(import.meta.dirname, "support/tracker-server.js")];
const TRACKER = { command, args: [server] };
const RULES = `# Rules\n\n${"Keep each function short, and name it for what it does.\n".repeat(120)}`;
const json = JSON.stringify;

function withServer(client, add) {
  const [[name, text]] = Object.entries(client.files);
  return { ...client, files: { [name]: add(text) } };
}

const CASES = [
  { client: claudeCode, advice: "tools", rules: "CLAUDE.md" },
  {
    client: withServer(opencode, (text) =>
      text.replace(/}\n$/, `\t"mcp": ${json({ "my.tracker": { type: "local", command: [command, server] } })},\n}\n`),
    ),
    advice: "server:my.tracker",
    rules: "AGENTS.md",
  },
  {
    // Newer models get a server's tools only when they search for them.
    client: withServer(
      { ...codex, command: () => codex.command("gpt-5.1-codex"), tools: codex.plainTools },
      (text) =>
        `${text}[mcp_servers.my-tracker]\ncommand = ${json(command)}\nargs = [${json(server)}]\nrequired = true\n`,
    ),
    advice: "server:my-tracker",
    rules: "AGENTS.md",
  },
  {
    client: withServer(geminiCli, (text) =>
      text.replace("// mine", `// mine\n  "mcpServers": ${json({ "my-tracker": TRACKER })},`),
    ),
    advice: "server:my-tracker",
    rules: "GEMINI.md",
  },
  // These three load a server's tools only if told to, or for a model that cannot search for them.
  {
    client: {
      ...qwenCode,
      files: (url) =>
        mapValues(qwenCode.files(url), (text) =>
          json({ ...JSON.parse(text), mcpServers: { "my.tracker": { ...TRACKER, alwaysLoadTools: true } } }),
        ),
    },
    advice: "server:my.tracker",
    rules: "QWEN.md",
    share: 0.15,
  },
  { client: qwenCode, advice: "tools", rules: "QWEN.md", share: 0.03 },
  {
    client: {
      ...pi,
      files: {
        ...pi.files,
        ".pi/agent/mcp.json": json({ mcpServers: { "my-tracker": { ...TRACKER, exposure: "direct" } } }),
      },
    },
    advice: "server:my-tracker",
    rules: "AGENTS.md",
  },
  {
    client: {
      ...copilotCli,
      files: (url) => ({
        ...mapValues(copilotCli.files(url), (text) => text.replace("claude-sonnet-4.5", "coder")),
        ".copilot/mcp-config.json": json({ mcpServers: { "my.own_tracker": { ...TRACKER, tools: ["*"] } } }),
      }),
    },
    advice: "server:my.own_tracker",
  },
];

/** All that the provider got in a session's first request, of which the user typed two words. */
const headOf = ({ turns }) => countTokens(json(turns[0].body));

test.each(CASES)(
  "$client.id: the advice $advice makes the head smaller, and is undone",
  async ({ client, advice, rules, share = 0.25 }) => {
    const machine = await startMachine(client, { ...PROJECT, ...(rules && { [rules]: RULES }) });
    const { pith, project } = machine;
    const id = `${client.id}:${advice}`;
    const report = async () => JSON.parse(await machine.runPith("advice", "--json"));
    await machine.runPith("connect", client.id, "--approve-recall");
    const connected = machine.settings();

    let before;
    for (let session = 0; session < 3; session++) {
      expect((await pith.client.call("getAdvice")).items).toEqual([]);
      before = scriptedModel([() => client.tools.read(join(project, "add.js"))]);
      pith.provider.respond = before.respond;
      await machine.runClient();
    }
    const { items } = await report();
    expect(items.find((item) => item.id === id)).toMatchObject({ canApply: true });
    if (rules) {
      const [file] = items.find(({ kind }) => kind === "instructions").parts;
      expect(file.name).toContain(rules);
      expect(file.tokens / countTokens(RULES)).toBeCloseTo(1, 1);
    }
    expect(machine.settings()).toEqual(connected);

    await machine.runPith("advice", "--apply", id);
    const after = fixingModel(client, project);
    pith.provider.respond = after.respond;
    expectTaskDone(client, machine, after, await machine.runClient());
    const removed = headOf(before) - headOf(after);
    expect(removed / headOf(before)).toBeGreaterThanOrEqual(share);
    expect(json(after.turns[0].body)).toContain("pith_recall");

    const [{ requests, saved }] = (await report()).applied;
    expect(requests).toBe(after.turns.length);
    expect(saved.tokens / requests / removed).toBeCloseTo(1, 0.5);

    await machine.runPith("advice", "--undo", id);
    expect(machine.settings()).toEqual(connected);
    await machine.runPith("disconnect", client.id);
    expect(machine.settings()).toEqual(machine.files);
  },
);

test.each(["main", "subagent"])("Claude Code follows the lifetime that is set for its %s calls alone", async (kind) => {
  const machine = await startMachine(claudeCode, PROJECT);
  const { pith, env } = machine;
  await machine.runPith("connect", claudeCode.id);
  const edits = advisorOf(claudeCode.id).lifetime({ env, read() {} }, kind, "1h");
  applyTweak(new Connections(pith.dataDir, env), claudeCode.id, {
    id: "",
    title: "",
    at: 0,
    kinds: [],
    tools: [],
    edits,
  });
  const input = {
    description: "Look",
    prompt: "Say done.",
    subagent_type: "general-purpose",
    run_in_background: false,
  };
  const model = scriptedModel([() => model.turns.length === 1 && { name: "Agent", input }]);
  pith.provider.respond = model.respond;
  await machine.runClient();
  const kindOf = ({ headers }) => (headers["x-claude-code-agent-id"] ? "subagent" : "main");
  const lasting = Object.fromEntries(model.turns.map((turn) => [kindOf(turn), json(turn.body).includes('"ttl":"1h"')]));
  expect(lasting).toEqual({ main: kind === "main", subagent: kind === "subagent" });
});

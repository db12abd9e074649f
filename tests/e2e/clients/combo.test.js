import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { addCombo, addProvider, refusing } from "../../routing/harness.js";
import { claudeCode, codex, geminiCli, opencode } from "./support/clients.js";
import { startMachine } from "./support/machine.js";
import { LAST_WORDS, scriptedModel } from "./support/scripted.js";
import { expectShortened, expectTaskDone, fixingModel, LINGER, PROJECT } from "./support/task.js";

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

const codexOnItsOwnProvider = {
  ...codexOnAnyModel,
  files: {
    ".codex/config.toml":
      'model_provider = "own"\n[model_providers.own]\nname = "Own"\nbase_url = "http://127.0.0.1:9/v1"\n',
  },
};

test.each([
  { ...claudeCode, name: COMBO },
  { ...codexOnAnyModel, name: COMBO },
  { ...codexOnItsOwnProvider, name: COMBO },
  { ...opencode, name: "anthropic/claude-opus-5-5" },
  { ...geminiCli, name: COMBO },
])(
  "pith run gives $id the secret, which is on no command line and reaches no provider",
  async ({ name, ...client }) => {
    const machine = await startMachine(client, { "show.sh": `env | grep -i 'secret\\|project'\n${LINGER}` });
    const { pith } = machine;
    const model = scriptedModel([() => client.tools.run("sh show.sh")]);
    const commandLines = [];
    const spare = await addProvider(pith, "spare", {
      respond(...exchange) {
        commandLines.push(execFileSync("ps", ["-eww", "-o", "args"], { encoding: "utf8" }));
        return model.respond(...exchange);
      },
    });
    await addCombo(pith, name.split("/").at(-1), ["spare/coder"]);
    const { secret } = await pith.client.call("getSecret");

    expect(await machine.runPith("run", "--", ...client.command(name))).toContain(LAST_WORDS);
    expect(model.turns.at(-1).results).toHaveLength(1);
    expect(keysSentTo(spare)).toEqual(["spare-secret"]);
    expect(commandLines.some((lines) => lines.includes(secret))).toBe(false);
    const sent = [...spare.requests, ...pith.provider.requests].map(
      ({ url, headers, bytes }) => url + JSON.stringify(headers) + bytes,
    );
    expect(sent.some((request) => request.includes(secret))).toBe(false);
  },
);

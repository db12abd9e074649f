import { expect, onTestFinished, test } from "vitest";
import { writeTree } from "../../support/files.js";
import { startProvider } from "../../support/provider.js";
import { claudeCode, codex, copilotCli, geminiCli, opencode, pi, QUIET_QWEN, qwenCode } from "./support/clients.js";
import { startMachine } from "./support/machine.js";
import { expectShortened, expectTaskDone, fixingModel, PROJECT } from "./support/task.js";

/** Does the task, and expects it to have gone through Pith to the user's own provider alone. */
async function expectChained(client, start) {
  const machine = await startMachine(client, PROJECT);
  const model = fixingModel(client, machine.project);
  const own = await startProvider(model.respond);
  onTestFinished(own.close);
  expectTaskDone(client, machine, model, await start(machine, own.url));
  expectShortened(model);
  expect(machine.pith.provider.requests).toEqual([]);
  expect(JSON.stringify(own.requests.map(({ url, headers }) => [url, headers]))).not.toContain("pith-secret");
  return model;
}

const codexAtWork = { ...codex, command: () => codex.command().toSpliced(2, 0, "--profile", "work") };
const profile = (url) => ({
  ".codex/work.config.toml": `model_provider = "work"\n[model_providers.work]\nname = "Work"\nbase_url = "${url}/v1"\n`,
});

test("a Codex profile with its own provider goes through Pith when connected", () =>
  expectChained(codexAtWork, async ({ pith, runPith, runClient }, url) => {
    writeTree(pith.home, profile(url));
    await runPith("connect", "codex");
    return runClient();
  }));

test("and in pith run", () =>
  expectChained(codexAtWork, ({ pith, runPith }, url) => {
    writeTree(pith.home, profile(url));
    return runPith("run", "--", ...codexAtWork.command());
  }));

test.each([
  { client: claudeCode, file: ".claude/settings.local.json", text: '{"env": {"ANTHROPIC_BASE_URL": "<url>"}}' },
  { client: geminiCli, file: ".env", text: "GOOGLE_GEMINI_BASE_URL=<url>\n" },
  {
    client: opencode,
    file: "opencode.json",
    text: '{"provider": {"anthropic": {"options": {"baseURL": "<url>/v1"}}}}',
  },
])("a base URL in a project's $file is named by status, and followed by pith run", ({ client, file, text }) =>
  expectChained(client, async ({ project, runPith }, url) => {
    writeTree(project, { [file]: text.replace("<url>", url) });
    await runPith("connect", client.id);
    expect(await runPith("status")).toContain(`${project}/${file}`);
    return runPith("run", "--", ...client.command());
  }),
);

test("Qwen Code still asks for Alibaba's prompt caching, with its provider in a .env", async () => {
  const client = {
    ...qwenCode,
    movesMarkers: true,
    env: {},
    files: { ".qwen/settings.json": JSON.stringify(QUIET_QWEN) },
  };
  const { turns } = await expectChained(client, async ({ pith, runPith, runClient }, url) => {
    const urls = `OPENAI_BASE_URL=${url}/v1\nDASHSCOPE_PROXY_BASE_URL=${url}/v1\n`;
    writeTree(pith.home, { ".env": `OPENAI_API_KEY=client-key\nOPENAI_MODEL=qwen3-coder-plus\n${urls}` });
    await runPith("connect", client.id);
    return runClient();
  });
  expect(turns[0].headers["x-dashscope-cachecontrol"]).toBe("enable");
  expect(JSON.stringify(turns[0].body)).toContain("cache_control");
});

test("pith run follows the provider that the shell gives Copilot CLI", () =>
  expectChained({ ...copilotCli, dialect: "openai-chat", files: {} }, ({ env, runPith }, url) => {
    Object.assign(env, { COPILOT_PROVIDER_BASE_URL: `${url}/v1`, COPILOT_MODEL: "coder" });
    return runPith("run", "--", ...copilotCli.command());
  }));

test("pith run follows a provider of pi's models.json", () =>
  expectChained({ ...pi, dialect: "openai-chat" }, ({ pith, runPith }, url) => {
    const local = { baseUrl: `${url}/v1`, api: "openai-completions", apiKey: "none", models: [{ id: "coder" }] };
    writeTree(pith.home, { ".pi/agent/models.json": JSON.stringify({ providers: { local } }) });
    return runPith("run", "--", ...pi.command("local/coder"));
  }));

import { spawnSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { startProvider } from "../../support/provider.js";
import { claudeCode, codex, opencode } from "./support/clients.js";
import { startMachine } from "./support/machine.js";
import { LAST_WORDS, scriptedModel } from "./support/scripted.js";
import { expectShortened, expectTaskDone, fixingModel, PROJECT } from "./support/task.js";

/** Does the task under a made-up login, and returns the headers that `upstream` got. */
async function workWith(login, client, machine, upstream) {
  const model = fixingModel(client, machine.project);
  upstream.respond = model.respond;
  await machine.runPith("connect", client.id);
  expectTaskDone(client, machine, model, await machine.runClient());
  expectShortened(model);
  expect(await machine.lastRecordOf(model)).toMatchObject({ subscription: true });
  expect(spawnSync("grep", ["-rlF", login, machine.pith.dataDir]).status).toBe(1);
  const { headers } = model.turns.at(-1);
  expect(headers.authorization).toBe(`Bearer ${login}`);
  return headers;
}

test("Claude Code's subscription login passes as it is, and is not stored", async () => {
  const login = "sk-ant-oat01-made-up";
  const client = {
    ...claudeCode,
    env: { ...claudeCode.env, ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: login },
  };
  const machine = await startMachine(client, PROJECT);
  const headers = await workWith(login, client, machine, machine.pith.provider);
  expect(headers["anthropic-beta"]).toContain("oauth-");
});

test("Codex's ChatGPT login goes to its own upstream alone, and is not stored", async () => {
  const chatgpt = await startProvider();
  onTestFinished(chatgpt.close);
  const claims = { exp: 4e9, "https://api.openai.com/auth": { chatgpt_plan_type: "plus", chatgpt_account_id: "a1" } };
  const login = [{ alg: "none" }, claims, {}]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  const tokens = { id_token: login, access_token: login, refresh_token: "made-up", account_id: "a1" };
  const files = {
    ".codex/auth.json": JSON.stringify({ auth_mode: "chatgpt", tokens, last_refresh: new Date() }),
    ".codex/config.toml": `chatgpt_base_url = "${chatgpt.url}/backend-api"\n${codex.files[".codex/config.toml"]}`,
  };
  const client = { ...codex, env: {}, files };
  const machine = await startMachine(client, PROJECT);
  await machine.pith.client.call("putGatewaySettings", { body: { chatgptUrl: `${chatgpt.url}/backend-api/codex` } });
  const headers = await workWith(login, client, machine, chatgpt);
  expect(headers["chatgpt-account-id"]).toBe("a1");

  await machine.runPith("disconnect");
  chatgpt.respond = scriptedModel([]).respond;
  expect(await machine.runPith("run", "--", ...client.command())).toContain(LAST_WORDS);
  expect(JSON.stringify(chatgpt.requests.map(({ url, headers }) => [url, headers]))).not.toContain("pith-secret");
  expect(machine.pith.provider.requests).toEqual([]);
});

test("OpenCode's ChatGPT login goes through Pith to that login's upstream", async () => {
  const chatgpt = await startProvider(scriptedModel([]).respond);
  onTestFinished(chatgpt.close);
  const login = { type: "oauth", access: "made-up", refresh: "made-up", expires: 4e12, accountId: "a1" };
  const machine = await startMachine(
    {
      ...opencode,
      env: { ...opencode.env, ANTHROPIC_API_KEY: undefined, OPENCODE_DISABLE_DEFAULT_PLUGINS: undefined },
      files: { ...opencode.files, ".local/share/opencode/auth.json": JSON.stringify({ openai: login }) },
    },
    PROJECT,
  );
  await machine.pith.client.call("putGatewaySettings", { body: { chatgptUrl: `${chatgpt.url}/backend-api/codex` } });
  await machine.runPith("connect", opencode.id);
  expect(await machine.runClient("openai/gpt-5.5")).toContain(LAST_WORDS);
  expect(chatgpt.last).toMatchObject({
    url: "/backend-api/codex/responses",
    headers: { authorization: "Bearer made-up" },
  });
  expect(machine.pith.provider.requests).toEqual([]);
});

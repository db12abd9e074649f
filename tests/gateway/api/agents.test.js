import { expect, test } from "vitest";
import { startGateway } from "../../../src/main/gateway/start.ts";
import { HOMES } from "../../agents/homes.js";
import { asking } from "../../routing/harness.js";
import { readTree, writeTree } from "../../support/files.js";
import { startPith } from "../../support/gateway.js";

const { file, files, baseUrl } = HOMES["claude-code"];
const params = { id: "claude-code" };

const connectedUrl = async ({ url, client }) =>
  `${url}/agent/claude-code/secret/${(await client.call("getSecret")).secret}`;

async function connected(homeFiles = () => files) {
  const pith = await startPith();
  writeTree(pith.home, homeFiles(pith));
  const before = readTree(pith.home);
  await pith.client.call("connectAgent", { params });
  const status = async () => (await pith.client.call("listAgents")).agents.find(({ id }) => id === params.id);
  return { pith, before, status, url: () => baseUrl(readTree(pith.home)[file]) };
}

test("quitting restores the settings, and the next start connects them to its own port", async () => {
  const { pith, before, url } = await connected();
  await pith.restart(() => expect(readTree(pith.home)).toEqual(before));
  expect(url()).toBe(await connectedUrl(pith));
});

test("a disconnected agent stays so after a restart", async () => {
  const { pith, before } = await connected();
  await pith.client.call("disconnectAgent", { params });
  await pith.restart();
  expect(readTree(pith.home)).toEqual(before);
});

test("releasing restores the settings and keeps the choice", async () => {
  const { pith, before, status } = await connected();
  await pith.client.call("releaseAgents");
  expect(readTree(pith.home)).toEqual(before);
  await pith.restart();
  expect(await status()).toMatchObject({ connected: true, state: "waiting" });
});

test("a second start that finds the port taken leaves the connection alone", async () => {
  const { pith, url } = await connected();
  await expect(startGateway({ port: pith.port, dataDir: pith.dataDir, env: { HOME: pith.home } })).rejects.toThrow(
    "in use",
  );
  expect(url()).toBe(await connectedUrl(pith));
});

test("the preview names each key that connecting then writes", async () => {
  const pith = await startPith();
  const change = await pith.client.call("previewAgent", { params, body: { approveRecall: true } });
  expect(readTree(pith.home)).toEqual({});
  expect(change.files.flatMap(({ keys }) => keys.map(({ key }) => key))).toEqual([
    "env.ANTHROPIC_BASE_URL",
    "env.ENABLE_TOOL_SEARCH",
    "env.CLAUDE_CODE_ENABLE_FINE_GRAINED_TOOL_STREAMING",
    "env.CLAUDE_CODE_GATEWAY_HINT_HEADERS",
    "permissions.allow",
    "env.NO_PROXY",
    "mcpServers.pith",
  ]);
  for (const cost of ["Remote Control", "server-managed settings", "sonnet[1m]"])
    expect(change.costs.join()).toContain(cost);
});

test("connecting is refused once the preview no longer holds", async () => {
  const pith = await startPith();
  writeTree(pith.home, { [file]: HOMES["claude-code"].chained });
  const { digest } = await pith.client.call("previewAgent", { params });
  writeTree(pith.home, { [file]: "{}" });
  await expect(pith.client.call("connectAgent", { params, body: { digest } })).rejects.toMatchObject({
    status: 409,
    message: expect.stringContaining("changed since the preview"),
  });
  expect(readTree(pith.home)[file]).toBe("{}");
});

test("only a call by the connection makes an agent active", async () => {
  const { pith, status, url } = await connected();
  await pith.send("/v1/messages", asking("claude-sonnet-4-5"), { "user-agent": "claude-cli/2" });
  await pith.send("/agent/claude-code/run/once/v1/messages", asking("claude-sonnet-4-5"));
  expect((await status()).state).toBe("waiting");
  await pith.send(`${new URL(url()).pathname}/v1/messages`, asking("claude-sonnet-4-5"));
  expect((await status()).state).toBe("active");
});

test("connecting needs the token and a known agent, and a broken file is a 409 with its cause", async () => {
  const pith = await startPith();
  expect((await pith.fetch("POST", "/api/agents/codex/connect", {})).status).toBe(401);
  await expect(pith.client.call("connectAgent", { params: { id: "vim" } })).rejects.toMatchObject({ status: 400 });
  writeTree(pith.home, { [file]: "{" });
  await expect(pith.client.call("connectAgent", { params })).rejects.toMatchObject({
    status: 409,
    message: expect.stringContaining("does not parse"),
  });
});

import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { startPith } from "../support/gateway.js";
import { commandRequest } from "../support/user-filters.js";
import { addCombo, addProvider, asking } from "./harness.js";

/** A gateway that holds a key, and a caller that does not show the secret unasked. */
async function holdingAKey(options) {
  const pith = await startPith(options);
  const paid = await addProvider(pith, "paid");
  pith.headers = {};
  await addCombo(pith, "spare", ["claude-sonnet-4-5", "paid/coder"]);
  return { pith, paid, ...(await pith.client.call("getSecret")) };
}

const everythingSentTo = ({ requests }) =>
  requests.map(({ url, headers, bytes }) => url + JSON.stringify(headers) + bytes).join();
const how = expect.stringMatching(/"paid".*pith connect.*Routing page.*x-pith-secret/);

test.each([
  ["/v1/messages", asking("paid/coder"), { type: "error", error: { type: "permission_error", message: how } }],
  ["/agent/claude-code/v1/messages", asking("spare"), { error: { message: how } }],
  ["/v1/messages/count_tokens", asking("paid/coder"), { error: { message: how } }],
  ["/v1/chat/completions", asking("paid/coder"), { error: { type: "invalid_request_error", message: how } }],
  ["/v1/embeddings", { model: "paid/coder", input: "a" }, { error: { message: how } }],
  ["/v1beta/models/spare:generateContent", { contents: [] }, { error: { status: "PERMISSION_DENIED", message: how } }],
])("without the secret, %s is refused in its API's shape, and nothing is sent", async (path, body, error) => {
  const { pith, paid } = await holdingAKey();
  for (const shown of ["", `pith-secret-${"0".repeat(40)}`, pith.token]) {
    const { status, text } = await pith.send(path, body, { "x-pith-secret": shown });
    expect([status, JSON.parse(text)]).toMatchObject([403, error]);
  }
  expect([...paid.requests, ...pith.provider.requests]).toEqual([]);
});

test("a key from a variable needs the secret too; a provider with no key, or the caller's own, needs none", async () => {
  const { pith } = await holdingAKey({ env: { WORK_KEY: "work-key" } });
  await addProvider(pith, "work", { key: undefined, keyEnv: "WORK_KEY" });
  await addProvider(pith, "local", { key: undefined });
  pith.headers = {};
  const statusOf = async (model) => (await pith.send("/v1/messages", asking(model), { "x-api-key": "own" })).status;
  expect(await Promise.all(["work/coder", "local/coder", "claude-sonnet-4-5"].map(statusOf))).toEqual([403, 200, 200]);
});

test.each([
  ["its header", (secret) => ["/v1/messages", { "x-pith-secret": secret }]],
  ["x-api-key", (secret) => ["/v1/messages", { "x-api-key": secret }]],
  ["a bearer header", (secret) => ["/v1/chat/completions", { authorization: `Bearer ${secret}` }]],
  ["the base URL", (secret) => [`/secret/${secret}/v1/messages`]],
  ["an agent's base URL", (secret) => [`/agent/cline/secret/${secret}/v1/messages`]],
  ["the query", (secret) => [`/v1/messages?key=${secret}`]],
])("the secret may come in %s, and reaches no provider", async (_, showing) => {
  const { pith, paid, secret } = await holdingAKey();
  const [path, headers] = showing(secret);
  for (const model of ["paid/coder", "claude-sonnet-4-5"])
    expect((await pith.send(path, asking(model), headers)).status).toBe(200);
  expect(paid.last.headers.authorization).toBe("Bearer paid-secret");
  expect(pith.provider.last.headers.authorization).toBeUndefined();
  expect(everythingSentTo(paid) + everythingSentTo(pith.provider)).not.toContain("pith-secret");
});

test("a header that holds the secret beside a value keeps that value", async () => {
  const { pith, secret } = await holdingAKey();
  const { received } = await pith.send("/v1/chat/completions", asking("gpt-5.5"), {
    "openai-project": `proj_1 ${secret}`,
  });
  expect(received.headers["openai-project"]).toBe("proj_1");
});

test("a secret that an agent prints reaches no provider, log or record, compressed or not", async () => {
  const { pith, secret } = await holdingAKey({ settings: { rtkConfig: { rawOutputRetention: "always" } } });
  const printed = `ANTHROPIC_BASE_URL=${pith.url}/agent/claude-code/secret/${secret}\n`;
  const path = `/secret/${secret}/v1/messages`;
  await pith.recordOf(() => pith.send(path, commandRequest("/shop", printed.repeat(200), "env")));
  await pith.send(path, gzipSync(JSON.stringify(asking("claude-sonnet-4-5", [printed]))), {
    "content-encoding": "gzip",
  });
  expect(pith.provider.last.body.messages[0].content).toBe(printed.replace(secret, `pith-secret-${"*".repeat(40)}`));
  await pith.send("/v1/files", printed);
  expect(pith.provider.requests).toHaveLength(3);
  expect(everythingSentTo(pith.provider)).not.toContain(secret);
  await pith.restart(() => {
    const holders = readdirSync(pith.dataDir, { recursive: true }).filter((name) => {
      const file = join(pith.dataDir, name);
      return statSync(file).isFile() && readFileSync(file).includes(secret);
    });
    expect(holders).toEqual(["secret"]);
  });
});

test("the secret manages nothing, needs the token to be read, and is replaced when its file is deleted", async () => {
  const { pith, secret } = await holdingAKey();
  expect((await pith.fetch("GET", "/api/secret", undefined, { authorization: `Bearer ${secret}` })).status).toBe(401);
  expect(statSync(join(pith.dataDir, "secret")).mode & 0o777).toBe(0o600);
  const status = async () => (await pith.send(`/secret/${secret}/v1/messages`, asking("paid/coder"))).status;
  await pith.restart();
  expect(await status()).toBe(200);
  await pith.restart(() => rmSync(join(pith.dataDir, "secret")));
  expect(await status()).toBe(403);
});

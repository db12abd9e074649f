import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { PROVIDER_PRESETS, providerFieldsSchema } from "../../src/shared/provider.ts";
import { startPith } from "../support/gateway.js";
import { addCombo, addProvider, asking, refusing } from "./harness.js";

const CLIENT_CREDENTIALS = {
  authorization: "Bearer sk-ant-oat-client",
  "x-api-key": "client",
  "x-goog-api-key": "client",
  "chatgpt-account-id": "client",
  cookie: "session=client",
  "x-company-proxy-auth": "client",
};

const filesHolding = (dataDir, text) =>
  readdirSync(dataDir, { recursive: true })
    .map((name) => join(dataDir, name))
    .filter((file) => statSync(file).isFile() && readFileSync(file).includes(text));

test.each([
  ["/v1/messages", asking("mine/org/m"), { "x-api-key": "mine-secret" }],
  ["/v1/messages/count_tokens", asking("mine/org/m"), { "x-api-key": "mine-secret" }],
  ["/v1/chat/completions", asking("mine/org/m"), { authorization: "Bearer mine-secret" }],
  ["/v1/responses", { model: "mine/org/m", input: "Hello" }, { authorization: "Bearer mine-secret" }],
])("on %s an added provider gets its own key and none of the client's", async (path, body, key) => {
  const pith = await startPith();
  const mine = await addProvider(pith, "mine");
  const { "x-goog-api-key": _gemini, ...credentials } = CLIENT_CREDENTIALS;
  const { status } = await pith.send(path, body, { ...credentials, "anthropic-beta": "oauth-2025-04-20,other" });
  expect(status).toBe(200);
  expect(mine.last).toMatchObject({ url: path, headers: { ...key, "anthropic-beta": "other" } });
  expect(mine.last.body.model).toBe("org/m");
  expect(JSON.stringify(mine.last.headers)).not.toContain("client");
  expect(pith.provider.requests).toEqual([]);
});

test("a Gemini key in the query does not reach an added provider", async () => {
  const pith = await startPith();
  const mine = await addProvider(pith, "mine");
  const body = { contents: [{ role: "user", parts: [{ text: "Hello" }] }] };
  await pith.send("/v1beta/models/mine/m:streamGenerateContent?alt=sse&key=client", body, CLIENT_CREDENTIALS);
  expect(mine.last.url).toBe("/v1beta/models/m:streamGenerateContent?alt=sse");
  expect(mine.last.headers["x-goog-api-key"]).toBe("mine-secret");
  expect(JSON.stringify(mine.last.headers)).not.toContain("client");
});

test("a provider with no key gets no credential at all", async () => {
  const pith = await startPith();
  const local = await addProvider(pith, "local", { key: null });
  await pith.send("/v1/messages", asking("local/m"), CLIENT_CREDENTIALS);
  expect(Object.keys(local.last.headers).filter((name) => name in CLIENT_CREDENTIALS)).toEqual([]);
});

test.each(["anthropic/claude", "openai/gpt", "unknown/m"])("the model %s goes on unchanged", async (model) => {
  const pith = await startPith();
  const { received } = await pith.send("/v1/chat/completions", asking(model), { authorization: "Bearer client" });
  expect([received.body.model, received.headers.authorization]).toEqual([model, "Bearer client"]);
});

test("a key is never returned or logged, lies only in owner-only files, and goes when it is replaced", async () => {
  const pith = await startPith();
  const { call } = pith.client;
  const mine = await addProvider(pith, "mine");
  const params = { id: "mine" };
  const answers = [await call("updateProvider", { params, body: { urls: { anthropic: mine.url } } })];
  await pith.restart();
  answers.push(await pith.recordOf(() => pith.send("/v1/messages", asking("mine/m"))));
  answers.push(await pith.client.call("listProviders"));
  expect(mine.last.headers["x-api-key"]).toBe("mine-secret");
  expect(JSON.stringify(answers)).not.toContain("mine-secret");
  const holders = filesHolding(pith.dataDir, "mine-secret");
  expect(holders.map((file) => basename(file).replace(/-wal$/, ""))).toEqual(holders.map(() => "pith.db"));
  if (process.platform !== "win32") for (const file of holders) expect(statSync(file).mode & 0o077).toBe(0);
  await pith.client.call("updateProvider", { params, body: { key: "second-secret" } });
  expect(filesHolding(pith.dataDir, "mine-secret")).toEqual([]);
  await pith.client.call("deleteProvider", { params });
  expect(filesHolding(pith.dataDir, "second-secret")).toEqual([]);
});

test("a key can be named as a variable, and one that is not set is named in the error", async () => {
  const pith = await startPith({ env: { MY_KEY: "from-env\r\n" } });
  const set = await addProvider(pith, "set", { key: null, keyEnv: "MY_KEY" });
  await addProvider(pith, "unset", { key: null, keyEnv: "OTHER_KEY" });
  await pith.send("/v1/messages", asking("set/m"));
  expect(set.last.headers["x-api-key"]).toBe("from-env");
  const refused = await pith.send("/v1/messages", asking("unset/m"));
  expect(refused).toMatchObject({ status: 400, text: expect.stringContaining("OTHER_KEY is not set") });
});

test("a bad provider is a 400 that names the field", async () => {
  const pith = await startPith();
  const urls = { anthropic: pith.provider.url };
  for (const [field, body] of [
    ["id", { id: "openai", urls }],
    ["id", { id: "a/b", urls }],
    ["urls", { id: "x", urls: {} }],
    ["urls.gemini", { id: "x", urls: { gemini: `http://localhost:${pith.port}/v1` } }],
    ["urls.gemini", { id: "x", urls: { gemini: `${pith.provider.url}?key=secret` } }],
    ["key", { id: "x", urls, key: "two\nlines" }],
    ["keyEnv", { id: "x", urls, keyEnv: "sk-pasted-here" }],
  ]) {
    const created = pith.client.call("createProvider", { body });
    await expect(created).rejects.toMatchObject({ status: 400, details: [{ field }] });
  }
});

test("whatever decides where keys go needs the token", async () => {
  const pith = await startPith();
  await addProvider(pith, "mine");
  await addCombo(pith, "mix", ["mine/m"]);
  for (const [method, path, body] of [
    ["GET", "/api/providers"],
    ["POST", "/api/providers", { id: "x", urls: { anthropic: pith.provider.url } }],
    ["PUT", "/api/providers/mine", { urls: { anthropic: pith.provider.url } }],
    ["POST", "/api/providers/mine/test"],
    ["DELETE", "/api/providers/mine"],
    ["POST", "/api/combos", { name: "x", models: ["mine/m"] }],
    ["PUT", "/api/combos/mix", { models: [] }],
    ["PUT", "/api/combos/mix", { name: "claude-opus-5-6" }],
    ["DELETE", "/api/combos/mix"],
  ]) {
    expect([method, path, (await pith.fetch(method, path, body)).status]).toEqual([method, path, 401]);
  }
  await expect(pith.client.call("deleteProvider", { params: { id: "mine" } })).rejects.toThrow('routing combo "mix"');
});

test("the connection test tells a good key from a refused one, a missing list and a dead server", async () => {
  const pith = await startPith();
  const mine = await addProvider(pith, "mine", { respond: () => ({ data: [{ id: "m" }] }) });
  const results = async () => (await pith.client.call("testProvider", { params: { id: "mine" } })).results;
  expect(await results()).toMatchObject(Array(4).fill({ verdict: "ok", models: ["m"] }));
  expect(mine.requests.map(({ url }) => url).sort()).toEqual([...Array(3).fill("/v1/models"), "/v1beta/models"]);
  expect(mine.requests.every(({ headers }) => JSON.stringify(headers).includes("mine-secret"))).toBe(true);
  mine.respond = refusing(401);
  expect((await results())[0]).toMatchObject({ verdict: "failed", message: "It refused the key (401)." });
  mine.respond = refusing(404);
  expect((await results())[0].verdict).toBe("unsure");
  mine.close();
  expect((await results())[0]).toMatchObject({
    verdict: "failed",
    message: expect.stringContaining("could not reach"),
  });
});

test.each(PROVIDER_PRESETS)("the preset $label is a valid provider", ({ label: _label, ...fields }) => {
  expect(providerFieldsSchema.parse(fields)).toEqual(fields);
});

import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createSecureServer } from "node:http2";
import { connect } from "node:net";
import { join } from "node:path";
import { getCACertificates, setDefaultCACertificates } from "node:tls";
import { expect, onTestFinished, test } from "vitest";
import { webProxyOf } from "../../../src/main/routing/web-proxy.ts";
import { scratchDir, startPith } from "../../support/gateway.js";
import { ask } from "../../support/sockets.js";
import { ASK, anthropic, chat, gemini, responses, talk, testRun } from "../../support/wires.js";

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

/** Each provider gets a path of its own on the mock. */
async function startSeparated() {
  const pith = await startPith({ anthropicUrl: undefined, openaiUrl: undefined, geminiUrl: undefined });
  const names = ["anthropic", "openai", "gemini", "chatgpt", "codeAssist"];
  const body = Object.fromEntries(names.map((name) => [`${name}Url`, `${pith.provider.url}/${name}`]));
  await pith.client.call("putGatewaySettings", { body });
  return pith;
}

test("other routes pass untouched to the provider that their headers show", async () => {
  const pith = await startSeparated();
  const prompt = JSON.stringify(anthropic.body([ASK, testRun("cart")]));
  const upload = Buffer.from([0, 255, 13, 10, 128]);
  const login = { ...chat.headers, "chatgpt-account-id": "account" };
  for (const [method, path, headers, body, arrivesAt] of [
    [
      "POST",
      "/v1/messages/count_tokens?beta=true",
      anthropic.headers,
      prompt,
      "/anthropic/v1/messages/count_tokens?beta=true",
    ],
    ["GET", "/v1/models?limit=1000", anthropic.headers, undefined, "/anthropic/v1/models?limit=1000"],
    ["GET", "/v1/models", chat.headers, undefined, "/openai/models"],
    ["POST", "/v1/responses/compact", chat.headers, prompt, "/openai/responses/compact"],
    [
      "POST",
      "/v1/files",
      { ...chat.headers, "content-type": "multipart/form-data; boundary=x" },
      upload,
      "/openai/files",
    ],
    ["DELETE", "/v1/files/a%2Fb", chat.headers, undefined, "/openai/files/a%2Fb"],
    ["POST", "/v1beta/models/m:countTokens", gemini.headers, prompt, "/gemini/v1beta/models/m:countTokens"],
    ["POST", "/v1/responses", login, "{}", "/chatgpt/responses"],
  ]) {
    expect((await pith.fetch(method, path, body, headers)).status).toBe(200);
    expect(pith.provider.last).toMatchObject({ method, url: arrivesAt, headers, bytes: Buffer.from(body ?? "") });
  }
});

test("no header chooses the upstream, and those meant for Pith or for one connection stay behind", async () => {
  const pith = await startSeparated();
  const elsewhere = `${pith.provider.url}/elsewhere`;
  const passed = { ...chat.headers, "x-upstream-url": elsewhere, "x-forwarded-host": new URL(elsewhere).host };
  const kept = { "x-omniroute-compression": "off", "proxy-authorization": "Basic a", "x-hop": "1" };
  await ask(pith.url + chat.path, { body: chat.body([ASK]), headers: { ...passed, ...kept, connection: "x-hop" } });
  expect(pith.provider.last).toMatchObject({ url: "/openai/chat/completions", headers: passed });
  expect(Object.keys(pith.provider.last.headers).filter((name) => name in kept)).toEqual([]);
});

test("a WebSocket upgrade gets 426, and a route that is no provider's 404", async () => {
  const pith = await startPith();
  const upgrade = { ...responses.headers, connection: "Upgrade", upgrade: "websocket" };
  expect((await ask(pith.url + responses.path, { headers: upgrade })).status).toBe(426);
  expect((await ask(`${pith.url}/api/hello`, { method: "HEAD" })).status).toBe(404);
  expect((await ask(`${pith.url}/.well-known/oauth-protected-resource`)).status).toBe(404);
  expect(pith.provider.requests).toEqual([]);
});

test.each([
  { wire: anthropic, shape: { type: "error", error: { type: "api_error" } } },
  { wire: chat, shape: { error: { type: "server_error", param: null } } },
  { wire: gemini, shape: { error: { code: 502, status: "UNAVAILABLE" } } },
])("an unreachable provider is a 502 in the shape of $wire.name, with host and cause", async ({ wire, shape }) => {
  const port = await listening(createServer().on("connection", (socket) => socket.resetAndDestroy()));
  const url = `http://127.0.0.1:${port}`;
  const pith = await startPith({ anthropicUrl: url, openaiUrl: url, geminiUrl: url });
  const { status, text } = await pith.send(wire.path, wire.body([ASK]), wire.headers);
  expect(status).toBe(502);
  expect(JSON.parse(text)).toMatchObject(shape);
  expect(JSON.parse(text).error.message).toMatch(new RegExp(`127.0.0.1:${port}: .*(ECONNRESET|EPIPE|closed)`));
});

test("Pith's own address is refused as an upstream, in the settings and at the start", async () => {
  const pith = await startPith();
  const own = `http://localhost:${pith.port}/v1`;
  const saving = pith.client.call("putGatewaySettings", { body: { chatgptUrl: own } });
  await expect(saving).rejects.toMatchObject({ status: 400, details: [{ field: "chatgptUrl" }] });
  await expect(startPith({ port: pith.port, openaiUrl: own })).rejects.toThrow("is Pith's own address");
});

test("a loop through another program is refused the first time round", async () => {
  const pith = await startPith({
    async respond({ url, headers: { host: _, ...headers }, bytes }, response) {
      const { status, text } = await ask(pith.url + url, { body: bytes, headers });
      response.writeHead(status).end(text);
    },
  });
  expect(await talk(pith, chat, [ASK])).toMatchObject({ status: 508, text: expect.stringContaining("Pith itself") });
  expect(pith.provider.requests).toHaveLength(1);
});

// Loopback, spelled in a way that is not exempt from the proxy.
const PROXIED_HOST = "::ffff:7f00:1";

function makeCertificate() {
  const [key, cert] = ["key", "cert"].map((name) => join(scratchDir(), name));
  const flags = `req -x509 -newkey rsa:2048 -nodes -subj /CN=mock -addext subjectAltName=IP:${PROXIED_HOST}`;
  spawnSync("openssl", [...flags.split(" "), "-keyout", key, "-out", cert]);
  return { key: readFileSync(key, "utf8"), cert: readFileSync(cert, "utf8") };
}

const withOpenssl = test.skipIf(spawnSync("openssl", ["version"]).error);

withOpenssl.each(["http://", ""])("HTTPS_PROXY=%shost:port is honoured, except for localhost", async (scheme) => {
  const certificate = makeCertificate();
  const port = await listening(
    createSecureServer({ ...certificate, allowHTTP1: true }, ({ headers, httpVersion }, response) =>
      response.end(`${headers["x-api-key"]} over ${httpVersion}`),
    ),
  );
  const tunnels = [];
  const proxy = createServer().on("connect", ({ url }, socket) => {
    tunnels.push(url);
    const target = connect(port, "127.0.0.1", () => socket.write("HTTP/1.1 200 OK\r\n\r\n"));
    for (const end of [socket, target]) end.on("error", () => {});
    socket.pipe(target).pipe(socket);
  });
  const proxyUrl = `${scheme}127.0.0.1:${await listening(proxy)}`;
  const env = { HTTPS_PROXY: proxyUrl, HTTP_PROXY: proxyUrl };
  const pith = await startPith({ env, anthropicUrl: `https://[${PROXIED_HOST}]:${port}` });
  const send = () => pith.send(anthropic.path, anthropic.body([ASK]), anthropic.headers);
  expect(await send()).toMatchObject({ status: 502, text: expect.stringMatching(/self.signed certificate/) });

  const trusted = getCACertificates();
  onTestFinished(() => setDefaultCACertificates(trusted));
  setDefaultCACertificates([certificate.cert]);
  expect(await send()).toMatchObject({ status: 200, text: "client-key over 1.1" });
  expect((await talk(pith, chat, [ASK])).status).toBe(200);
  expect(new Set(tunnels)).toEqual(new Set([`[${PROXIED_HOST}]:${port}`]));
});

test.each([
  ["localhost:3128", "http://localhost:3128/"],
  [" me:p%40ss@[::1]:3128/ ", "http://me:p%40ss@[::1]:3128/"],
  ["HTTPS://127.0.0.1/proxy?x", "https://127.0.0.1/"],
  ["socks5h://127.0.0.1:1080", "socks5://127.0.0.1:1080/"],
])("the proxy %j is read as %s, and Pith starts", async (given, read) => {
  const env = { https_proxy: "", HTTPS_PROXY: given, http_proxy: given };
  expect(webProxyOf(env)).toMatchObject({ httpsProxy: read, httpProxy: read });
  expect((await talk(await startPith({ env }), chat, [ASK])).status).toBe(200);
});

test.each(["me:hunter2@127.0.0.1:port", "ftp://me:hunter2@127.0.0.1"])(
  "the proxy %s stops the start with its variable's name, and without its password",
  async (given) => {
    const { message } = await startPith({ env: { HTTPS_PROXY: given } }).catch((error) => error);
    expect(message).toMatch(/^HTTPS_PROXY is not the address of .* http:\/\/host:port/);
    expect(message).not.toContain("hunter2");
  },
);

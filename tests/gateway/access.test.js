import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ENDPOINTS } from "../../src/shared/api/endpoints.ts";
import { startPith } from "../support/gateway.js";
import { ask } from "../support/sockets.js";
import { ASK, chat } from "../support/wires.js";

test.each([
  { origin: "https://example.test" },
  { origin: "null" },
  { origin: "http://localhost:1" },
  { host: "example.test" },
  { host: "localhost.example.test" },
  { "sec-fetch-site": "cross-site", "sec-fetch-mode": "no-cors" },
])("a request with %o is refused on every kind of route", async (foreign) => {
  const pith = await startPith();
  for (const [path, body] of [["/health"], ["/"], ["/api/events"], ["/mcp", {}], [chat.path, chat.body([ASK])]]) {
    expect((await ask(pith.url + path, { body, headers: { ...chat.headers, ...foreign } })).status).toBe(403);
  }
  expect(pith.provider.requests).toEqual([]);
});

test("the dashboard's own origin is let in, under either name", async () => {
  const { url, port } = await startPith();
  for (const headers of [{ origin: url }, { origin: `http://localhost:${port}`, host: `localhost:${port}` }]) {
    expect(JSON.parse((await ask(`${url}/health`, { headers })).text).status).toBe("ok");
  }
});

test("every route that needs the token refuses a call with none, or a wrong one", async () => {
  const pith = await startPith();
  const guarded = Object.values(ENDPOINTS).filter(({ access }) => access === "token");
  expect(guarded.length).toBeGreaterThan(10);
  for (const { method, path } of guarded) {
    for (const headers of [{}, { authorization: `Bearer ${pith.token}x` }]) {
      const { status } = await pith.fetch(method, path.replaceAll(/:\w+/g, "x"), undefined, headers);
      expect({ method, path, status }).toEqual({ method, path, status: 401 });
    }
  }
  expect(pith.provider.requests).toEqual([]);
});

test("the token outlasts a restart, and never reaches a provider", async () => {
  const pith = await startPith();
  const { token } = pith;
  await pith.restart();
  expect(readFileSync(join(pith.dataDir, "token"), "utf8")).toBe(token);
  expect((await pith.send(chat.path, chat.body([ASK]), { authorization: `Bearer ${token}` })).status).toBe(404);
  expect(pith.provider.requests).toEqual([]);
});

test.skipIf(process.platform === "win32")("only their owner can read Pith's files", async () => {
  const { dataDir } = await startPith();
  const othersMay = (name) => statSync(join(dataDir, name)).mode & 0o077;
  expect([".", "token", "pith.db", "pith.db-wal"].filter(othersMay)).toEqual([]);
});

test("a taken port is one line with the remedy", async () => {
  const { port } = await startPith();
  await expect(startPith({ port })).rejects.toThrow(new RegExp(`^Port ${port} is in use\\..*--port.*$`));
});

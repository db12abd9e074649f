import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { startPith } from "../../support/gateway.js";
import { times } from "../../support/results.js";
import { ASK, chat } from "../../support/wires.js";

// Time passes only where a test says so, however busy the machine is.
beforeEach(() => {
  vi.useFakeTimers({ toFake: ["performance"] });
  return () => vi.useRealTimers();
});

/** A provider that names no idle limit. `onReuse` gets each request that is not the first on its connection. */
async function startKeptAlive(onReuse = answer, onFirst = answer) {
  const sockets = new Set();
  const seen = { requests: 0, sockets };
  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    seen.requests++;
    const handle = sockets.has(request.socket) ? onReuse : onFirst;
    sockets.add(request.socket);
    handle(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const pith = await startPith({ openaiUrl: `http://127.0.0.1:${server.address().port}` });
  const send = (padding) => pith.send(chat.path, chat.body([ASK], { padding }), chat.headers);
  return { seen, send };
}

async function answer(request, response) {
  const { length } = await buffer(request);
  // Long enough for requests that were sent together to need a connection each.
  await sleep(50);
  response.end(`${length}`);
}

test("a connection outlasts the pause between two turns", async () => {
  const { seen, send } = await startKeptAlive();
  await send();
  vi.advanceTimersByTime(45_000);
  expect((await send()).status).toBe(200);
  expect(seen.sockets.size).toBe(1);
});

test.each([
  ["closed", ({ socket }) => socket.destroy(), ""],
  ["reset", ({ socket }) => socket.resetAndDestroy(), ""],
  ["closed under a large body", ({ socket }) => socket.destroy(), "x".repeat(8_000_000)],
])("a request whose idle connection is %s as it leaves goes once more, on a new one", async (_, close, padding) => {
  const { seen, send } = await startKeptAlive(close);
  await Promise.all(times(3, () => send()));
  const before = seen.requests;
  const { status, text } = await send(padding);
  expect([status, Number(text)]).toEqual([200, JSON.stringify(chat.body([ASK], { padding })).length]);
  expect(seen.requests - before).toBe(2);
});

test.each([
  ["has had it for longer than a round trip", () => vi.advanceTimersByTime(100)],
  ["has begun to answer", (socket) => socket.write("HTTP/1.1 2")],
])("a request is not sent again if the provider %s", async (_, begin) => {
  const { seen, send } = await startKeptAlive(async (request) => {
    const { socket } = request;
    await buffer(request);
    begin(socket);
    socket.end();
  });
  await send();
  expect([(await send()).status, seen.requests]).toEqual([502, 2]);
});

test("nor if its connection was new, and never a third time", async () => {
  let broken = false;
  const hangUp = ({ socket }) => socket.destroy();
  const { seen, send } = await startKeptAlive(hangUp, (...call) => (broken ? hangUp : answer)(...call));
  await send();
  broken = true;
  expect([(await send()).status, seen.requests]).toEqual([502, 3]);
  expect([(await send()).status, seen.requests]).toEqual([502, 4]);
});

import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { MINUTE_MS } from "../../../src/main/time.ts";
import { addCombo, addProvider, asking, refusing } from "../../routing/harness.js";
import { startPith } from "../../support/gateway.js";
import { begin, nextResponse, open } from "../../support/sockets.js";

async function startCombo(config) {
  const pith = await startPith();
  const [first, last] = [await addProvider(pith, "first"), await addProvider(pith, "last")];
  const combo = await addCombo(pith, "both", ["first/a", "last/b"], { config });
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const call = (stream) => [`${pith.url}/v1/messages`, { headers: pith.headers, body: { ...asking("both"), stream } }];
  return { pith, first, last, combo, call };
}

test.each([
  { what: "a stream", stream: true, ms: 2 * MINUTE_MS },
  { what: "a stream that has only headers", stream: true, headers: true, ms: 2 * MINUTE_MS },
  { what: "a whole answer", stream: false, ms: 4 * MINUTE_MS },
  { what: "the combo's own time", stream: true, config: { timeoutMs: 20_000 }, ms: 20_000 },
])(
  "$what: a silent target is cancelled after $ms ms, and the next answers",
  async ({ stream, headers, config, ms }) => {
    const { pith, first, last, combo, call } = await startCombo(config);
    const arriving = nextResponse(first);
    const answering = open(...call(stream));
    const silent = await arriving;
    const cancelled = once(silent, "close");
    if (headers) silent.flushHeaders();
    vi.advanceTimersByTime(ms - 10_000);
    await pith.client.call("getStatus");
    expect([silent.closed, last.requests]).toEqual([false, []]);
    vi.advanceTimersByTime(10_000);
    expect(JSON.parse(await text(await answering)).content).toEqual([{ type: "text", text: "ok" }]);
    await cancelled;
    expect([last.last.body.model, combo.warnings]).toEqual(["b", []]);
  },
);

test("the last target may take as long as it likes", async () => {
  const { first, last, call } = await startCombo({ timeoutMs: 20_000 });
  first.respond = refusing(503);
  const arriving = nextResponse(last);
  const answering = open(...call(true));
  const slow = await arriving;
  vi.advanceTimersByTime(30 * MINUTE_MS);
  slow.end("late");
  expect(await text(await answering)).toBe("late");
});

test("so may a target that has begun", async () => {
  const { first, last, call } = await startCombo();
  const answering = open(...call(true));
  const slow = await nextResponse(first);
  slow.write("begun, ");
  const response = await answering;
  vi.advanceTimersByTime(30 * MINUTE_MS);
  slow.end("ended");
  expect([await text(response), last.requests]).toEqual(["begun, ended", []]);
});

test.each([200, 204, 404])("a first target's %i with no body is an answer, and is recorded", async (status) => {
  const { pith, first, last, call } = await startCombo();
  first.respond = (_received, response) => void response.writeHead(status).end();
  const response = await open(...call(false));
  expect([response.statusCode, await text(response), last.requests]).toEqual([status, "", []]);
  await expect.poll(async () => (await pith.client.call("listRequests")).requests).toMatchObject([{ status }]);
});

test("a client that hangs up cancels the wait, and no other target is tried", async () => {
  const { pith, first, last, call } = await startCombo();
  const outgoing = begin(...call(true)).on("error", () => {});
  const silent = await nextResponse(first);
  outgoing.destroy();
  await once(silent, "close");
  await pith.restart();
  expect(last.requests).toEqual([]);
});

test("a time that makes no sense is refused by name", async () => {
  const pith = await startPith();
  const saving = addCombo(pith, "hasty", ["a"], { config: { timeoutMs: 5 } });
  await expect(saving).rejects.toMatchObject({ details: [{ field: "config.timeoutMs" }] });
});

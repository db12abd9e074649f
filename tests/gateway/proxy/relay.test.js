import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { buffer, text } from "node:stream/consumers";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import undiciTimers from "undici/lib/util/timers.js";
import { expect, test } from "vitest";
import { startPith } from "../../support/gateway.js";
import { plainReply } from "../../support/provider.js";
import { times } from "../../support/results.js";
import { ask, begin, nextResponse, open } from "../../support/sockets.js";
import { ASK, anthropic, chat, talk, testRun } from "../../support/wires.js";

const call = { body: anthropic.body([ASK, testRun("cart")], { stream: true }), headers: anthropic.headers };

/** A stream whose headers have reached the client, with both of its ends. */
async function openStream(pith) {
  const answering = nextResponse(pith.provider);
  const opening = open(pith.url + anthropic.path, call);
  const upstream = await answering;
  upstream.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
  return { upstream, client: await opening };
}

test("each chunk arrives before the next is sent, even half of a character", async () => {
  const { upstream, client } = await openStream(await startPith());
  const bytes = Buffer.from('data: {"delta":{"text":"é"}}\n\n');
  const middle = bytes.indexOf("é") + 1;
  for (const chunk of [bytes.subarray(0, middle), bytes.subarray(middle), Buffer.from(": ping\n\n")]) {
    upstream.write(chunk);
    expect((await once(client, "data"))[0]).toEqual(chunk);
  }
});

test("a provider may be silent for ten minutes, before its headers and between chunks", async () => {
  const pith = await startPith();
  // The HTTP client keeps a clock of its own, on which a new time limit starts at the next tick.
  const waitTenMinutes = () => times(2, () => undiciTimers.tick(600_000));
  const answering = nextResponse(pith.provider);
  const opening = open(pith.url + anthropic.path, call);
  const upstream = await answering;
  waitTenMinutes();
  upstream.write("data: 1\n\n");
  const client = await opening;
  waitTenMinutes();
  upstream.end("data: 2\n\n");
  expect(await text(client)).toBe("data: 1\n\ndata: 2\n\n");
});

test("an error comes back with the provider's status, headers and words", async () => {
  const headers = { "retry-after": "7", "x-should-retry": "true", "request-id": "req_1", "set-cookie": ["a=1", "b=2"] };
  const pith = await startPith({ respond: (_, response) => void response.writeHead(429, headers).end("slow  down") });
  expect(await ask(pith.url + anthropic.path, call)).toMatchObject({ status: 429, headers, text: "slow  down" });
  expect(pith.provider.requests).toHaveLength(1);
});

test("a compressed reply is relayed undecoded, and its usage is still read", async () => {
  const bytes = gzipSync(JSON.stringify(plainReply(anthropic.path, { prompt: 777 })));
  const respond = (_, response) => void response.writeHead(200, { "content-encoding": "gzip" }).end(bytes);
  const pith = await startPith({ respond });
  let relayed;
  const record = await pith.recordOf(() => {
    relayed = open(pith.url + anthropic.path, call).then(buffer);
  });
  expect(await relayed).toEqual(bytes);
  expect(record.usage.promptTokens).toBe(777);
});

test("a hang-up before the answer cancels the upstream call, and is recorded as such", async () => {
  const pith = await startPith();
  let cancelled;
  const record = await pith.recordOf(async () => {
    const answering = nextResponse(pith.provider);
    const outgoing = begin(pith.url + anthropic.path, call).on("error", () => {});
    cancelled = once(await answering, "close");
    outgoing.destroy();
  });
  await cancelled;
  expect(record).toMatchObject({ status: 0, savedUsd: null });
});

test("a hang-up during a stream cancels the upstream call", async () => {
  const pith = await startPith();
  const { upstream, client } = await openStream(pith);
  client.destroy();
  await once(upstream, "close");
  expect(upstream.writableEnded).toBe(false);
  expect((await pith.client.call("getStatus")).activeRequests).toBe(0);
});

test("a stream that the provider breaks off is broken off for the client too", async () => {
  const { upstream, client } = await openStream(await startPith());
  upstream.write("data: 1\n\n");
  await once(client, "data");
  upstream.destroy();
  await expect(text(client)).rejects.toThrow("aborted");
});

test("a slow reader holds back its provider, not Pith's memory or other requests", async () => {
  const pith = await startPith();
  const { upstream, client } = await openStream(pith);
  const chunk = Buffer.from(`: ${"x".repeat(2 ** 18)}\n\n`);
  const [sent, got] = times(2, () => createHash("sha256"));
  let written = 0;
  for (let flowing = true; flowing && written < 2 ** 28; written += chunk.length) {
    sent.update(chunk);
    flowing = upstream.write(chunk) || (await Promise.race([once(upstream, "drain"), sleep(500, false)]));
  }
  expect(written).toBeLessThan(2 ** 26);

  pith.provider.respond = ({ url }) => plainReply(url);
  expect((await talk(pith, chat, [ASK])).status).toBe(200);
  upstream.end();
  for await (const bytes of client) got.update(bytes);
  expect(got.digest("hex")).toBe(sent.digest("hex"));
});

test("200 streams at once lose and cross no byte, and each is recorded", async () => {
  const scripts = times(200, (id) => times(20, () => `data: "${id} é ${randomBytes(40).toString("hex")}"\n\n`));
  const allOpen = Promise.withResolvers();
  const pith = await startPith({
    async respond({ body }, response) {
      if (pith.provider.requests.length === scripts.length) allOpen.resolve();
      await allOpen.promise;
      for (const event of scripts[body.metadata.id]) await nextTurn(response.write(event));
      response.end();
    },
  });
  const replies = await Promise.all(
    scripts.map((_, id) => {
      const body = anthropic.body([ASK, testRun(`s${id}`)], { metadata: { id } });
      return ask(pith.url + anthropic.path, { ...call, body });
    }),
  );
  expect(replies.map((reply) => reply.text)).toEqual(scripts.map((events) => events.join("")));
  for (const { body } of pith.provider.requests) {
    expect(anthropic.results(body)[0]).toContain(`FAILED tests/test_s${body.metadata.id}.py`);
  }
  const recorded = async () => (await pith.client.call("getCompressionAnalytics", { query: {} })).totalRequests;
  await expect.poll(recorded).toBe(200);
});

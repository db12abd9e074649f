import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { gzipSync, zstdCompressSync } from "node:zlib";
import { expect, test } from "vitest";
import { MAX_BODY_BYTES } from "../../../src/main/gateway/limits.ts";
import { startPith } from "../../support/gateway.js";
import { times } from "../../support/results.js";
import { ASK, anthropic, chat, talk, testRun, WIRES } from "../../support/wires.js";

const run = testRun("cart");
const MEGABYTE = Buffer.alloc(2 ** 20, " ");

test.each(WIRES)("broken JSON and unknown shapes go to $name as they came", async (wire) => {
  const pith = await startPith();
  const whole = JSON.stringify(wire.body([ASK, run]));
  const odd = '[null,7,"x",[],{"role":{},"content":[null,{"type":"text","text":1}],"parts":[null],"tool_calls":[0]}]';
  const shapes = [`{"messages":${odd},"input":${odd},"contents":${odd},"tools":${odd},"model":{}}`, '{"messages":"x"}'];
  for (const bytes of ["", whole.slice(0, -1), "null", "[]", Buffer.from([0xff, 0xfe, 0]), ...shapes]) {
    const { status, received } = await pith.send(wire.path, bytes, wire.headers);
    expect({ status, bytes: received.bytes }).toEqual({ status: 200, bytes: Buffer.from(bytes) });
  }
});

test.each([
  ["declared", { "content-length": MAX_BODY_BYTES + 1 }, 1],
  ["chunked", {}, 65],
])("a %s body past the limit gets 413 before it has ended", async (_, headers, megabytes) => {
  const pith = await startPith();
  const outgoing = request(pith.url + anthropic.path, { method: "POST", headers });
  times(megabytes, () => outgoing.write(MEGABYTE));
  const [response] = await once(outgoing, "response");
  expect(response.statusCode).toBe(413);
  expect((await json(response)).error).toEqual({
    type: "request_too_large",
    message: expect.stringContaining("64 MB"),
  });
  outgoing.on("error", () => {}).destroy();
  expect(pith.provider.requests).toEqual([]);
});

test.each([
  // Members of a gzip file may follow each other, so this one holds 10 GB.
  ["gzip", () => Buffer.concat(Array(10_000).fill(gzipSync(MEGABYTE)))],
  ["zstd", () => zstdCompressSync(Buffer.alloc(MAX_BODY_BYTES + 1, " "))],
])("a %s bomb gets 413, and traffic goes on", async (encoding, bomb) => {
  const pith = await startPith();
  expect((await pith.send(chat.path, bomb(), { ...chat.headers, "content-encoding": encoding })).status).toBe(413);
  expect(pith.provider.requests).toEqual([]);
  expect((await talk(pith, chat, [ASK])).status).toBe(200);
});

test("five 3 MB requests at once are each shortened, and keep their own last line", async () => {
  const pith = await startPith();
  const log = times(45_000, (at) => `copied record ${at} of the orders table to the archive in the north`).join("\n");
  const bodyOf = (id) => chat.body([ASK, { id: "c", command: "./copy", output: `${log}\nError: disk ${id}` }], { id });
  await Promise.all(times(5, (id) => pith.send(chat.path, bodyOf(id), chat.headers)));
  expect(pith.provider.requests).toHaveLength(5);
  for (const { body, bytes } of pith.provider.requests) {
    expect(bytes.length).toBeLessThan(log.length / 10);
    expect(chat.results(body)[0]).toContain(`Error: disk ${body.id}`);
  }
});

test("errors in any language survive, and no character is broken", async () => {
  const pith = await startPith();
  const noise = times(4000, (at) => `шаг ${at} ${"🙂".repeat(at % 40)}`);
  const output = noise.toSpliced(2000, 0, "Ошибка: файл не найден").join("\r\n");
  const [sent] = (await talk(pith, chat, [ASK, { id: "c", command: "./copy", output }])).results;
  expect(sent.length).toBeLessThan(output.length / 2);
  expect(sent).toContain("Ошибка: файл не найден");
  expect(sent.isWellFormed()).toBe(true);
});

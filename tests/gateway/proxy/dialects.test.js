import { gzipSync, zstdCompressSync } from "node:zlib";
import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
import { describe, expect, test } from "vitest";
import { MODES } from "../../../src/shared/settings/modes.ts";
import { writeTree } from "../../support/files.js";
import { startPith } from "../../support/gateway.js";
import { plainReply } from "../../support/provider.js";
import { codeLines, times } from "../../support/results.js";
import { FINDING, SCAN_OUTPUT, SCAN_TOML } from "../../support/user-filters.js";
import { ASK, anthropic, chat, codeMode, gemini, responses, talk, testRun, WIRES } from "../../support/wires.js";

const run = testRun("cart");
const FAILURE = "AssertionError: assert 41 == 42";

const streaming = (wire) => (received, response) => {
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const event of wire.stream({ text: "Done, café." }, received.body)) response.write(event);
  response.end();
};

describe.each(WIRES)("$name", (wire) => {
  test("a result is shortened, as a string and as blocks, and the reply comes back as it was", async () => {
    const pith = await startPith();
    for (const asBlocks of [false, true]) {
      const reply = await talk(pith, wire, [ASK, run], { asBlocks });
      expect(reply.results[0].length).toBeLessThan(run.output.length / 4);
      expect(reply.results[0]).toContain(FAILURE);
      expect(reply.sent).toEqual(wire.body([ASK, { ...run, output: reply.results[0] }], { asBlocks }));
      expect(reply.received).toMatchObject({ url: wire.path, headers: wire.headers });
      expect(reply.text).toBe(JSON.stringify(plainReply(wire.path)));
    }
  });

  test("a stream comes back byte for byte, and its usage is recorded", async () => {
    const pith = await startPith({ respond: streaming(wire) });
    const body = wire.body([ASK, run], { stream: true });
    let reply;
    const record = await pith.recordOf(() => {
      reply = pith.send(wire.streamPath ?? wire.path, body, wire.headers);
      return reply;
    });
    expect((await reply).text).toBe(wire.stream({ text: "Done, café." }, body).join(""));
    expect((await reply).headers.get("x-omniroute-compression")).toBe("balanced; source=default");
    expect(record).toMatchObject({ dialect: wire.dialect, usage: { promptTokens: 1000, completionTokens: 5 } });
    expect(record.savedUsd).toBeGreaterThan(0);
  });

  test("a file's text stays exact, however it is read", async () => {
    const pith = await startPith({ settings: { defaultMode: "stacked" } });
    const output = `${codeLines(40).join("\n")}\n${"0,\n".repeat(8)}\tif not ok: return  # the end  \n\n\n\nlast`;
    const commands = ["cat cart.py", "sed -n 1,80p cart.py", "grep -A3 total cart.py"];
    for (const call of [{ file: "cart.py" }, ...commands.map((command) => ({ command }))]) {
      expect((await talk(pith, wire, [ASK, { id: "read", ...call, output }])).results).toEqual([output]);
    }
  });

  test("a user's filter runs, and the other results go as they would without it", async () => {
    const [plain, filtering] = [await startPith(), await startPith()];
    writeTree(filtering.dataDir, { "rtk/filters.toml": SCAN_TOML });
    const read = { id: "read", file: "cart.ts", output: codeLines(80).join("\n") };
    const steps = [ASK, read, run, testRun("tax"), { ...read, id: "again" }];
    for (const length of [2, 3, 4, 5]) {
      const [expected, got] = [
        await talk(plain, wire, steps.slice(0, length)),
        await talk(filtering, wire, steps.slice(0, length)),
      ];
      expect(got.results).toEqual(expected.results);
    }
    const { results } = await talk(filtering, wire, [
      ...steps,
      { id: "scan", command: "scan deps", output: SCAN_OUTPUT },
    ]);
    expect(results[3]).toContain("[pith: ");
    expect(results[4]).toContain(FINDING);
    expect(results[4]).not.toContain("Checking");
  });

  test("a request with nothing to shorten goes as the client's own bytes", async () => {
    const pith = await startPith();
    const bytes = `${JSON.stringify(wire.body([ASK]), null, 3).replace("Make", "\\u004dake")}\r\n`;
    expect((await pith.send(wire.path, bytes, wire.headers)).received.bytes.toString()).toBe(bytes);
  });
});

test("Codex's JSON wrapper is seen through, and the exit code stays", async () => {
  const pith = await startPith();
  const output = JSON.stringify({ chunk_id: "a1", wall_time_seconds: 0.5, exit_code: 1, output: run.output });
  const [sent] = (await talk(pith, codeMode, [ASK, { ...run, output }])).results;
  expect(sent).toContain("exit_code=1");
  expect(sent).toContain(FAILURE);
  expect(sent.length).toBeLessThan(output.length / 4);
});

test.each(MODES)("Gemini's thought signatures and their parts pass through mode %s", async (defaultMode) => {
  const pith = await startPith({ settings: { defaultMode } });
  const answer = "I would really just like to basically explain that the total is actually rather wrong.  \n\n\n\nSo.";
  const steps = times(30, (at) => [testRun(`m${at}`, { signature: `c${at}` }), { answer, signature: `t${at}` }, ASK]);
  const signed = ({ contents }) => contents.flatMap(({ parts }) => parts).filter((part) => part.thoughtSignature);
  const { sent, results } = await talk(pith, gemini, [ASK, ...steps.flat()]);
  expect(signed(sent)).toEqual(signed(gemini.body(steps.flat())));
  expect(results).toHaveLength(30);
  expect(results[0] === steps[0][0].output).toBe(defaultMode === "off");
});

test("under a Google login the envelope is opened, and the request goes to that service", async () => {
  const pith = await startPith();
  await pith.client.call("putGatewaySettings", { body: { codeAssistUrl: `${pith.provider.url}/assist` } });
  const body = { model: "gemini-2.5-pro", project: "p", request: gemini.body([ASK, run]) };
  const { received, sent } = await pith.send("/v1internal:generateContent", body, { authorization: "Bearer login" });
  expect(received.url).toBe("/assist/v1internal:generateContent");
  expect(gemini.results(sent.request)[0].length).toBeLessThan(run.output.length / 4);
});

test("numbers, images, markers and unknown things keep their bytes and their place", async () => {
  const pith = await startPith();
  const image = { type: "image", source: { type: "base64", media_type: "image/png", data: "iVBOR".repeat(2000) } };
  const body = anthropic.body([ASK, run], { asBlocks: true, safeguards: "ODD" });
  const [result] = body.messages[2].content;
  result.content.push(image, { type: "hologram", text: "a  \n\n\n\nb" });
  result.cache_control = { type: "ephemeral" };
  const written = (text) =>
    JSON.stringify(body)
      .replace('"ODD"', '{"id":9007199254740993, "price":1.10,"2":1e400,"1":-0}')
      .replace(JSON.stringify(run.output), () => JSON.stringify(text));
  const headers = { ...anthropic.headers, "anthropic-beta": "unheard-of-2027" };
  const { received, sent } = await pith.send(anthropic.path, written(run.output), headers);
  const { text } = sent.messages[2].content[0].content[0];
  expect(text.length).toBeLessThan(run.output.length);
  expect(received.bytes.toString()).toBe(written(text));
  expect(received.headers).toMatchObject(headers);
});

test("a result that is all noise never becomes a blank block", async () => {
  const pith = await startPith();
  const output = "\x1b[2K\r\x1b[0m \n".repeat(200);
  expect((await talk(pith, anthropic, [ASK, { ...run, output }])).results[0].trim()).not.toBe("");
});

test.each([
  ["gzip", gzipSync],
  ["zstd", zstdCompressSync],
])("a %s body is shortened, or sent as it came, and the headers match the bytes", async (encoding, compress) => {
  const pith = await startPith();
  const send = (bytes) => pith.send(responses.path, bytes, { ...responses.headers, "content-encoding": encoding });
  const { received, sent } = await send(compress(JSON.stringify(responses.body([ASK, run]))));
  expect(responses.results(sent)[0].length).toBeLessThan(run.output.length);
  expect(received.headers["content-encoding"]).toBeUndefined();
  expect(received.headers["content-length"]).toBe(`${received.bytes.length}`);

  for (const bytes of [compress(JSON.stringify(responses.body([ASK]))), Buffer.from("not compressed at all")]) {
    expect((await send(bytes)).received).toMatchObject({ bytes, headers: { "content-encoding": encoding } });
  }
});

describe("the official clients stream", () => {
  const shortened = (pith, wire) => wire.results(pith.provider.last.body)[0].length < run.output.length;

  test("Anthropic Messages", async () => {
    const pith = await startPith({ respond: streaming(anthropic) });
    const client = new Anthropic({ baseURL: pith.url, apiKey: "client-key", authToken: null });
    expect(await client.messages.stream(anthropic.body([ASK, run])).finalText()).toBe("Done, café.");
    expect(shortened(pith, anthropic)).toBe(true);
  });

  test("Chat Completions", async () => {
    const pith = await startPith({ respond: streaming(chat) });
    const client = new OpenAI({ baseURL: `${pith.url}/v1`, apiKey: "client-key" });
    expect(await client.chat.completions.stream(chat.body([ASK, run])).finalContent()).toBe("Done, café.");
    expect(shortened(pith, chat)).toBe(true);
  });

  test("Responses", async () => {
    const pith = await startPith({ respond: streaming(responses) });
    const client = new OpenAI({ baseURL: `${pith.url}/v1`, apiKey: "client-key" });
    const events = await Array.fromAsync(await client.responses.create(responses.body([ASK, run], { stream: true })));
    expect(events.map(({ delta }) => delta ?? "").join("")).toBe("Done, café.");
    expect(events.at(-1).type).toBe("response.completed");
    expect(shortened(pith, responses)).toBe(true);
  });
});

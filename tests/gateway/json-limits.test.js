import { expect, test } from "vitest";
import { MAX_DEPTH, MAX_VALUES, parseWithinLimits } from "../../src/main/dialects/json-limits.ts";
import * as library from "../../src/main/library/index.ts";
import { addProvider } from "../routing/harness.js";
import { startPith } from "../support/gateway.js";
import { plainReply } from "../support/provider.js";
import { ASK, anthropic, talk, testRun, WIRES } from "../support/wires.js";

const run = testRun("cart");
const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
/** With the list itself, this many values. */
const listOf = (value, count) => `[${Array(count - 1).fill(value)}]`;
const TOO_DEEP = "is nested past Pith's limit of 500 levels.";
const TOO_MANY = "is over Pith's limit of 500,000 values.";
const PAST = [
  { what: "too deep", json: nested(100_000), cause: TOO_DEEP },
  { what: "too many values", json: listOf("[]", MAX_VALUES + 1), cause: TOO_MANY },
];

test.each([
  ["short", ""],
  ["long", " ".repeat(5_000_000)],
])("the limits of %s text are exact, and strings count for nothing", (_, padding) => {
  const parsing = (json) => () => parseWithinLimits(json + padding);
  expect(parsing(nested(MAX_DEPTH))).not.toThrow();
  expect(parsing(nested(MAX_DEPTH + 1))).toThrow(TOO_DEEP);
  for (const value of ["0", "{}"]) {
    expect(parsing(listOf(value, MAX_VALUES))).not.toThrow();
    expect(parsing(listOf(value, MAX_VALUES + 1))).toThrow(TOO_MANY);
  }
  const strings = ["\\", `"${"[,".repeat(MAX_VALUES + 1)}`, '\\"{'];
  expect(parsing(JSON.stringify(strings))()).toEqual(strings);
  expect(parsing('["never closed')).toThrow(SyntaxError);
});

test("long text is refused before it is parsed", () => {
  expect(() => parseWithinLimits("[".repeat(5_000_000))).toThrow(TOO_DEEP);
  expect(() => parseWithinLimits(`[${`${nested(400)},`.repeat(10_000)}`)).toThrow(TOO_MANY);
});

test("nesting up to the limit passes whole wherever it lies, and history is still sent the same way", async () => {
  const pith = await startPith();
  const first = (await talk(pith, anthropic, [ASK, run])).results[0];
  // Inside a string it is only text.
  const steps = [ASK, run, { id: "deep", command: "DEEP", output: nested(2 * MAX_DEPTH) }];
  const body = anthropic.body(steps, { metadata: "DEEP", tools: [{ name: "Bash", input_schema: "DEEP" }] });
  const written = JSON.stringify(body).replaceAll('"DEEP"', nested(MAX_DEPTH - 6));
  const record = await pith.recordOf(() => pith.send(anthropic.path, written, anthropic.headers));
  const expected = written.replace(JSON.stringify(run.output), () => JSON.stringify(first));
  expect(pith.provider.last.bytes.toString() === expected).toBe(true);
  expect(record.status).toBe(200);
});

test.each(PAST)("a proxied body with $what goes untouched, to the provider that its model names", async ({ json }) => {
  const pith = await startPith();
  const written = (wire, more) => JSON.stringify(wire.body([ASK, run], more)).replace("{", `{"metadata":${json},`);
  for (const wire of WIRES) {
    for (const bytes of [written(wire), written(wire).slice(0, -9)]) {
      const { status, received } = await pith.send(wire.path, bytes, wire.headers);
      expect([status, received.bytes.toString() === bytes]).toEqual([200, true]);
    }
  }
  const local = await addProvider(pith, "local");
  await pith.send(anthropic.path, written(anthropic, { model: "local/qwen" }), { authorization: "Bearer x" });
  expect(local.last.bytes.toString() === written(anthropic, { model: "qwen" })).toBe(true);
});

test.each(PAST)("a reply with $what is relayed whole, and recorded without its usage", async ({ json }) => {
  const reply = JSON.stringify(plainReply(anthropic.path)).replace("{", `{"extra":${json},`);
  const pith = await startPith({ respond: (_received, response) => void response.end(reply) });
  let answering;
  const record = await pith.recordOf(() => {
    answering = talk(pith, anthropic, [ASK]);
    return answering;
  });
  expect([(await answering).text === reply, record.status, record.usage]).toEqual([true, 200, null]);
});

test.each(PAST)("the management API and MCP refuse a body with $what, and name the limit", async ({ json, cause }) => {
  const pith = await startPith();
  for (const call of [
    ["PUT", "/api/settings/compression", `{"rtkConfig":{"intensity":${json}}}`],
    ["POST", "/api/compression/preview", `{"messages":[{"role":"user","content":${json}}]}`],
    ["POST", "/mcp", `{"jsonrpc":"2.0","id":1,"method":"ping","params":{"_meta":${json}}}`],
  ]) {
    const response = await pith.fetch(...call);
    expect([response.status, (await response.json()).error.message]).toEqual([400, `The body ${cause}`]);
  }
});

test("a filter file that is too deep is refused with the limit", async () => {
  const pith = await startPith();
  const body = { action: "validate", format: "omniroute-json", content: nested(100_000) };
  await expect(pith.client.call("importFilters", { body })).rejects.toThrow(`the file ${TOO_DEEP}`);
});

test("a preview takes nesting up to the limit", async () => {
  const pith = await startPith();
  const body = `{"messages":[{"role":"user","content":${nested(MAX_DEPTH - 3)}}]}`;
  expect((await pith.fetch("POST", "/api/compression/preview", body)).status).toBe(200);
});

const circle = {};
circle.self = circle;

test.each([...PAST, { what: "a circle", cause: TOO_DEEP }])(
  "the library refuses an argument with $what, by name",
  async ({ json, cause }) => {
    const extra = json ? JSON.parse(json) : circle;
    const messages = [{ role: "user", content: "Hello" }];
    const body = { messages, extra };
    await expect(library.compress(body)).rejects.toThrow(`The body ${cause}`);
    await expect(library.compress({ messages }, { settings: { extra } })).rejects.toThrow(`options ${cause}`);
    expect(() => library.detectCachingContext(body)).toThrow(`The body ${cause}`);
    expect(() => library.applyOutputStyles(body, [])).toThrow(`The body ${cause}`);
    expect(() => library.applyAging([{ ...messages[0], extra }])).toThrow(`messages ${cause}`);
    expect(() => library.applyAging(messages, { extra })).toThrow(`thresholds ${cause}`);
  },
);

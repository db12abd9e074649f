import * as fc from "fast-check";
import { expect, test } from "vitest";
import { BodyParser } from "../../src/main/dialects/body-parser.ts";
import { parseObject } from "../../src/main/dialects/json.ts";
import { applyEdits } from "../../src/main/dialects/splice.ts";

const SEEDED = { seed: 16, numRuns: 400 };
const parsed = (parser, json) => parser.parse(Buffer.from(json));

// Few values, so that bodies often agree in part, and one is often the start of another.
const VALUES = ["1", "12", '"a"', '"a\\""', '"é\\\\"', "[]", "[1]", "[1,[2]]", "{}", '{"0":"]"}', '{"a":[1]}', "null"];
const comma = fc.constantFrom(",", " ,\n");
const value = fc.constantFrom(...VALUES);
const list = fc.tuple(fc.array(value, { maxLength: 4 }), comma).map(([values, mark]) => `[${values.join(mark)}]`);
const field = fc.tuple(fc.constantFrom('"a"', '"\\u0061"', '"0"', '"__proto__"'), fc.oneof(list, value));
const body = fc
  .tuple(fc.array(field, { maxLength: 3 }), comma)
  .map(([fields, mark]) => ` {${fields.map((pair) => pair.join(" : ")).join(mark)}}\r\n`);
const damaged = fc
  .tuple(body, fc.nat(), fc.nat(1), fc.constantFrom("", ...',:"]}[{1\u0001'))
  .map(([json, at, cut, mark]) => [...json].toSpliced(at % json.length, cut, mark).join(""));

test("a body reads as JSON.parse reads it, or not at all, whatever came before", async () => {
  const property = fc.property(fc.array(fc.oneof(body, damaged), { maxLength: 12 }), (bodies) => {
    const parser = new BodyParser();
    for (const json of bodies)
      expect(JSON.stringify(parsed(parser, json)?.value)).toBe(JSON.stringify(parseObject(json)));
  });
  await fc.assert(property, SEEDED);
});

test("what a turn repeats is not parsed again, even beside another conversation and at another offset", () => {
  const parser = new BodyParser();
  const tools = [{ name: "read" }];
  const send = (model, ...texts) =>
    parsed(parser, JSON.stringify({ model, messages: texts.map((text) => ({ text })), tools }));
  const first = send("m", "task", "marked", "result");
  send("m", "another task");
  const second = send("longer", "task", "unmarked", "result", "more");
  expect(second.value.messages.map((message, at) => message === first.value.messages[at])).toEqual([
    true,
    false,
    true,
    false,
  ]);
  expect(second.value.tools).toBe(first.value.tools);

  parser.erase();
  expect(send("m", "task").value.tools).not.toBe(first.value.tools);
});

test("a layout that has moved still places an edit", () => {
  const parser = new BodyParser();
  const edits = [{ path: ["messages", 0, "text"], inside: Buffer.from("short") }];
  for (const model of ["m", "a longer name"]) {
    const { bytes, layout } = parsed(parser, JSON.stringify({ model, messages: [{ id: 1, text: "long, long" }] }));
    expect(JSON.parse(applyEdits(bytes, edits, layout))).toEqual({ model, messages: [{ id: 1, text: "short" }] });
  }
});
